import {
  type AttemptRecord,
  estimateInputTokens,
  failsWholeAccount,
  type LlmFailure,
  type WireApi,
} from '@faultscope/core';
import type { Target } from '../call/attempt.ts';
import type { CallSubject } from '../call/subject.ts';
import type { ConfiguredTarget } from '../config/classes.ts';
import type { LlmRequest } from '../intercept/llm-request.ts';
import type { Runtime } from '../runtime.ts';
import { Declined } from '../translate/decline.ts';
import { adaptRequest } from './adapt-request.ts';
import { buildTarget } from './build-target.ts';
import { knownContextWindow, tokensAfterOverflow } from './context-window.ts';

export type Skip = Omit<AttemptRecord, 'startMs' | 'durationMs'>;

export interface NextStop {
  target: Target | undefined;
  /** The targets passed over on the way. */
  skips: Skip[];
  /** Takes them, and the target, off the route. */
  commit(): void;
}

const windowOf = (provider: string, model: string, listed?: ConfiguredTarget): number | undefined =>
  listed?.contextWindow ?? knownContextWindow(provider, model);

/** The targets that one call may still fall back to. */
export class Route {
  readonly #runtime: Runtime;
  readonly #subject: CallSubject;
  readonly #request: LlmRequest;
  readonly #api: WireApi;
  readonly #remaining: ConfiguredTarget[];
  readonly #failures: { target: Target; failure: LlmFailure }[] = [];

  constructor(runtime: Runtime, subject: CallSubject, request: LlmRequest, api: WireApi) {
    this.#runtime = runtime;
    this.#subject = subject;
    this.#request = request;
    this.#api = api;
    this.#remaining = runtime.settings.targets.candidates(subject.policy.fallback, subject.target.listed);
  }

  /** Says now, while all is well, what would keep this request from falling back. */
  warnOfObstacles(): void {
    const operation = this.#subject.policy.name ?? this.#subject.operation;
    for (const listed of this.#remaining) {
      try {
        adaptRequest(this.#subject, this.#request, this.#api, listed);
      } catch (error) {
        if (!(error instanceof Declined) || (error.why !== 'provider_state' && error.why !== 'untranslatable'))
          continue;
        this.#runtime.warnings.once(
          `obstacle:${operation}:${error.message}`,
          `A call in "${operation}" could not fall back to ${listed.provider.name}/${listed.model}: ${error.message}.`,
        );
      }
    }
  }

  noteFailure(target: Target, failure: LlmFailure): void {
    this.#failures.push({ target, failure });
  }

  async peek(): Promise<NextStop> {
    const skips: Skip[] = [];
    const commit = (): void => void this.#remaining.splice(0, skips.length + 1);
    for (const listed of this.#remaining) {
      const skip = { provider: listed.provider.name, model: listed.model, skipped: true };
      try {
        const target = await this.#prepare(listed);
        const cause = this.#runtime.circuits.get(target.key).blockedBy(performance.now());
        if (!cause) return { target, skips, commit };
        skips.push({ ...skip, why: 'circuit_open', category: cause.category, reason: cause.reason });
      } catch (error) {
        if (!(error instanceof Declined)) this.#runtime.warnings.fault('Preparing a fallback', error);
        skips.push(
          error instanceof Declined
            ? { ...skip, why: error.why, message: error.message }
            : { ...skip, why: 'untranslatable' },
        );
      }
    }
    return { target: undefined, skips, commit };
  }

  async #prepare(listed: ConfiguredTarget): Promise<Target> {
    const adapted = adaptRequest(this.#subject, this.#request, this.#api, listed);
    this.#checkWindow(listed);
    const target = await buildTarget(this.#subject, this.#request, this.#api, listed, adapted);
    const credentialOf = ({ outgoing }: Target): string => outgoing?.credential ?? this.#request.credential;
    const spent = this.#failures.some(
      ({ target: failed, failure }) =>
        failsWholeAccount(failure) &&
        failed.provider === target.provider &&
        credentialOf(failed) === credentialOf(target),
    );
    if (spent) throw new Declined('same_account', 'it shares an account that has failed as a whole');
    return target;
  }

  #checkWindow(listed: ConfiguredTarget): void {
    const window = windowOf(listed.provider.name, listed.model, listed);
    const overflows = this.#failures.filter(({ failure }) => failure.reason === 'prompt_too_long');
    if (window === undefined && overflows.length > 0)
      throw new Declined('context_window', 'its context window is unknown; declare `contextWindow`');
    const sizes = overflows.map(({ target, failure }) =>
      tokensAfterOverflow(failure, windowOf(target.provider, target.model, target.listed)),
    );
    const needed = Math.max(estimateInputTokens(this.#request.body), ...sizes);
    if (window !== undefined && needed > window)
      throw new Declined('context_window', `about ${needed} tokens do not fit its window of ${window}`);
  }
}
