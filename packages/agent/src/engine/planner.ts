import {
  type Decision,
  decide,
  drawsOnBudget,
  isObject,
  type LlmFailure,
  mayReroute,
  type Situation,
} from '@faultscope/core';
import type { Skip, Target, TargetFailure } from '../model/target.ts';
import type { NextTarget } from '../routing/route.ts';
import { type CallSpec, type Engine, hasSideEffects } from './call-spec.ts';
import { type Attempt, type FailedAttempt, failuresOf } from './history.ts';

/** The next attempt: where, and no sooner than when. */
export interface Step {
  target: Target;
  at: number;
}

export interface Plan {
  /** Absent when the call stops. */
  step?: Step;
  /** Absent before a send's first attempt. */
  decision?: Exclude<Decision, { decision: 'shrink' }>;
  skips: Skip[];
}

/** Chooses each of a call's attempts: it gathers the facts, asks core's `decide`, and charges the retry budget. */
export class Planner {
  readonly #spec: CallSpec;
  readonly #engine: Engine;
  /** The failure for which the requested target was passed over. It is still owed a real attempt if all else fails. */
  #passedOver: TargetFailure | undefined;
  #requestedIsOwed = false;
  #waitedMs = 0;
  #overflow: 'unused' | 'declined' | 'shrunk' = 'unused';

  constructor(spec: CallSpec, engine: Engine) {
    this.#spec = spec;
    this.#engine = engine;
  }

  /** A send goes to the requested target, unless that is known to be down and another can take it. */
  async forSend(attempts: readonly Attempt[]): Promise<Plan> {
    const { target: requested, route, policy } = this.#spec;
    const now = this.#engine.clock.now();
    const own = attempts.findLast(({ target }) => target.key === requested.key)?.target ?? requested;
    const cause = route && policy.mode === 'enforce' ? this.#blockedBy(requested) : undefined;
    // Claimed now, or calls that start together would all take themselves for the probe.
    if (route) this.#engine.limits.circuits.get(requested.key).attemptStarted(now);
    // Alone, the client's resend would have reached the requested target, so it does here too.
    if (!cause || attempts.length > 0 || !mayReroute(policy, cause))
      return { step: { target: own, at: now }, skips: [] };

    this.#passedOver = { target: requested, failure: cause };
    const next = await this.#nextTarget(attempts);
    if (!next?.target) return { step: { target: own, at: now }, skips: [] };
    next.commit();
    this.#requestedIsOwed = true;
    const { provider, model } = requested;
    const { category, reason } = cause;
    const skip: Skip = { provider, model, skipped: true, why: 'circuit_open', category, reason };
    return { step: { target: next.target, at: now }, skips: [skip, ...next.skips] };
  }

  /** `deadline` is the time after which nobody will be waiting. */
  async afterFailure(attempts: readonly Attempt[], failed: FailedAttempt, deadline: number): Promise<Plan> {
    const { policy, route } = this.#spec;
    const { target, endedAt } = failed;
    const known = this.#situation(attempts, failed, deadline);
    // Preparing a target can mean fetching a token, so it is done only where one could be used.
    const couldMove = route && decide(policy, { ...known, fallback: 'ready', canShrink: false }).decision !== 'stop';
    const next = couldMove ? await this.#nextTarget(attempts) : undefined;
    const situation: Situation = next ? { ...known, fallback: next.target ? 'ready' : 'no_compatible_target' } : known;
    const decision = decide(policy, situation);

    if (decision.decision === 'shrink') {
      const smaller = await this.#shrink();
      if (!smaller) return this.afterFailure(attempts, failed, deadline);
      return { decision: { decision: 'retry', waitMs: 0 }, step: { target: smaller, at: 0 }, skips: next?.skips ?? [] };
    }
    // A target that is ready stays on the route while the present one gets its quick retry.
    const passed = decision.decision === 'retry' && next?.target ? undefined : next;
    passed?.commit();
    const skips = passed?.skips ?? [];
    if (decision.decision === 'stop') return { decision, skips };
    if (decision.decision === 'fallback') return { decision, skips, step: { target: next?.target ?? target, at: 0 } };
    this.#waitedMs += decision.waitMs;
    if (drawsOnBudget(situation)) this.#engine.limits.budgets.get(target.key).countRetry(this.#engine.clock.now());
    return { decision, skips, step: { target, at: endedAt + decision.waitMs } };
  }

  #blockedBy(target: Target): LlmFailure | undefined {
    return this.#engine.limits.circuits.get(target.key).blockedBy(this.#engine.clock.now());
  }

  async #nextTarget(attempts: readonly Attempt[]): Promise<NextTarget | undefined> {
    // The route holds the request as it was before `onOverflow`.
    if (this.#overflow === 'shrunk') return undefined;
    const failures = [...(this.#passedOver ? [this.#passedOver] : []), ...failuresOf(attempts)];
    const next = await this.#spec.route?.peek(failures, (target) => this.#blockedBy(target));
    if (!next || next.target || !this.#requestedIsOwed) return next;
    const commit = (): void => {
      next.commit();
      this.#requestedIsOwed = false;
    };
    return { ...next, target: this.#spec.target, commit };
  }

  /** Lets the app make an oversized request smaller. */
  async #shrink(): Promise<Target | undefined> {
    const { target, policy, overflow } = this.#spec;
    this.#overflow = 'declined';
    try {
      const smaller = await policy.onOverflow?.(structuredClone(overflow?.body ?? {}));
      if (!isObject(smaller)) return undefined;
      this.#overflow = 'shrunk';
      return { ...target, request: overflow?.withBody(smaller) };
    } catch (error) {
      this.#engine.warnings.fault('onOverflow', error);
      return undefined;
    }
  }

  #situation(attempts: readonly Attempt[], { target, result }: FailedAttempt, deadline: number): Situation {
    const { policy, hasIdempotencyKey, overflow, target: requested } = this.#spec;
    const { clock, limits } = this.#engine;
    const { failure } = result;
    const onTarget = attempts.filter((earlier) => earlier.target.key === target.key);
    return {
      failure,
      attempts: attempts.length,
      attemptsOnTarget: onTarget.length,
      sameFailures: failuresOf(onTarget).filter((earlier) => earlier.failure.category === failure.category).length,
      waitedMs: this.#waitedMs,
      remainingMs: failure.reason === 'total_timeout' ? 0 : deadline - clock.now(),
      contentDelivered: result.delivered === true,
      mayHaveActed: hasSideEffects(this.#spec) && attempts.some(mayHaveBeenRun),
      hasIdempotencyKey,
      budgetLeft: limits.budgets.get(target.key).hasRoom(clock.now()),
      fallback: policy.pinned && policy.fallback ? 'pinned' : 'unconfigured',
      onFallbackTarget: target.key !== requested.key,
      canShrink: Boolean(policy.onOverflow && overflow && policy.mode === 'enforce') && this.#overflow === 'unused',
      random: clock.random(),
    };
  }
}

function mayHaveBeenRun({ result }: Attempt): boolean {
  const { status = 0 } = result;
  const refused = status >= 400 && status < 500 && status !== 408;
  return !refused && !(result.kind === 'failure' && result.unsent);
}
