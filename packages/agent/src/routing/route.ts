import { estimateInputTokens, failsWholeAccount, type LlmFailure } from '@faultscope/core';
import type { Classes, ConfiguredTarget } from '../config/classes.ts';
import { Declined } from '../formats/translation/decline.ts';
import type { Skip, Target, TargetFailure } from '../model/target.ts';
import type { Warnings } from '../model/warnings.ts';
import { adaptRequest, type Original } from './adapt-request.ts';
import { buildTarget } from './build-target.ts';

export interface NextTarget {
  target: Target | undefined;
  /** The targets passed over on the way. */
  skips: Skip[];
  /** Takes them, and the target, off the route. */
  commit(): void;
}

/** The targets that one call may still fall back to. */
export class Route {
  readonly #original: Original;
  readonly #classes: Classes;
  readonly #warnings: Warnings;
  readonly #remaining: ConfiguredTarget[];

  constructor(original: Original, classes: Classes, warnings: Warnings) {
    this.#original = original;
    this.#classes = classes;
    this.#warnings = warnings;
    this.#remaining = classes.candidates(original.policy.fallback, original.listed);
  }

  /** Says now, while all is well, what would keep this request from falling back. It costs a translation per target. */
  warnOfObstacles(operation: string): void {
    for (const listed of this.#remaining) {
      try {
        adaptRequest(this.#original, listed);
      } catch (error) {
        if (!(error instanceof Declined) || (error.why !== 'provider_state' && error.why !== 'untranslatable'))
          continue;
        this.#warnings.once(
          `obstacle:${operation}:${error.message}`,
          `A call in "${operation}" could not fall back to ${listed.provider.name}/${listed.model}: ${error.message}.`,
        );
      }
    }
  }

  /** The first target that can take the request after these failures. `blockedBy` says why one is known to be down. */
  async peek(
    failures: readonly TargetFailure[],
    blockedBy: (target: Target) => LlmFailure | undefined,
  ): Promise<NextTarget> {
    const skips: Skip[] = [];
    const commit = (): void => void this.#remaining.splice(0, skips.length + 1);
    for (const listed of this.#remaining) {
      const skip = { provider: listed.provider.name, model: listed.model, skipped: true };
      try {
        const target = await this.#prepare(listed, failures);
        const cause = blockedBy(target);
        if (!cause) return { target, skips, commit };
        skips.push({ ...skip, why: 'circuit_open', category: cause.category, reason: cause.reason });
      } catch (error) {
        if (!(error instanceof Declined)) this.#warnings.fault('Preparing a fallback', error);
        skips.push(
          error instanceof Declined
            ? { ...skip, why: error.why, message: error.message }
            : { ...skip, why: 'untranslatable' },
        );
      }
    }
    return { target: undefined, skips, commit };
  }

  async #prepare(listed: ConfiguredTarget, failures: readonly TargetFailure[]): Promise<Target> {
    const adapted = adaptRequest(this.#original, listed);
    await this.#checkWindow(listed, failures);
    const target = await buildTarget(this.#original, listed, adapted);
    const credentialOf = ({ request = this.#original.request }: Target): string => request.credential;
    const spent = failures.some(
      ({ target: failed, failure }) =>
        failsWholeAccount(failure) &&
        failed.provider === target.provider &&
        credentialOf(failed) === credentialOf(target),
    );
    if (spent) throw new Declined('same_account', 'it shares an account that has failed as a whole');
    return target;
  }

  async #checkWindow(listed: ConfiguredTarget, failures: readonly TargetFailure[]): Promise<void> {
    const { knownContextWindow, tokensAfterOverflow } = await loadContextWindows();
    const windowOf = (provider: string, model: string): number | undefined =>
      this.#classes.find(provider, model)?.contextWindow ?? knownContextWindow(provider, model);
    const window = windowOf(listed.provider.name, listed.model);
    const overflows = failures.filter(({ failure }) => failure.reason === 'prompt_too_long');
    if (window === undefined && overflows.length > 0)
      throw new Declined('context_window', 'its context window is unknown; declare `contextWindow`');
    const sizes = overflows.map(({ target, failure }) =>
      tokensAfterOverflow(failure, windowOf(target.provider, target.model)),
    );
    const needed = Math.max(estimateInputTokens(this.#original.request.body), ...sizes);
    if (window !== undefined && needed > window)
      throw new Declined('context_window', `about ${needed} tokens do not fit its window of ${window}`);
  }
}

let contextWindows: Promise<typeof import('./context-window.ts')> | undefined;

/** The catalogue of models is large, so only an app with `classes` loads it. */
export function loadContextWindows(): NonNullable<typeof contextWindows> {
  contextWindows ??= import('./context-window.ts');
  return contextWindows;
}
