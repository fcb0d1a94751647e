import {
  type AttemptRecord,
  decide,
  drawsOnBudget,
  isObject,
  type LlmFailure,
  mayReroute,
  queueLimitMs,
  type Situation,
} from '@faultscope/core';
import { chooseKey } from '../limits/key-pool.ts';
import type { TargetLimits } from '../limits/limits.ts';
import { isPaidPerCall } from '../model/request.ts';
import type { PoolKey, Skip, Target, TargetFailure } from '../model/target.ts';
import type { NextTarget } from '../routing/route.ts';
import { type CallSpec, type Engine, hasSideEffects } from './call-spec.ts';
import {
  type Attempt,
  type FailedAttempt,
  failuresOf,
  foundKeyUnfit,
  mayHaveBeenBilled,
  mayHaveBeenRun,
  unfitKeysOf,
} from './history.ts';
import type { Queueing } from './queueing.ts';

/** The next attempt: where, and no sooner than when. */
export interface Step {
  target: Target;
  at: number;
  /** Set when it is to go on another key than these. */
  triedKeys?: readonly (PoolKey | undefined)[];
}

export interface Plan {
  /** Absent when the call stops. */
  step?: Step;
  decided: Pick<AttemptRecord, 'decision' | 'why' | 'waitMs'>;
  skips: Skip[];
}

/** Chooses each of a call's attempts: it gathers the facts, asks core's `decide`, and charges the retry budget. */
export class Planner {
  readonly #spec: CallSpec;
  readonly #engine: Engine;
  readonly #queueing: Queueing;
  /** Targets that were left without an attempt, and why. */
  readonly #passedOver: TargetFailure[] = [];
  /** The requested target was passed over, and still gets a real attempt if all else fails. */
  #requestedIsOwed = false;
  /** The attempts on which a target refused a setting. */
  readonly #refused: Attempt[] = [];
  #waited = { inAllMs: 0, onTargetMs: 0 };
  #overflow: 'unused' | 'declined' | 'shrunk' = 'unused';

  constructor(spec: CallSpec, engine: Engine, queueing: Queueing) {
    this.#spec = spec;
    this.#engine = engine;
    this.#queueing = queueing;
  }

  /** A send starts on the requested target, as it would have without the agent. */
  firstStep(attempts: readonly Attempt[]): Step {
    const requested = this.#spec.target;
    return { target: attempts.findLast(({ target }) => target.key === requested.key)?.target ?? requested, at: 0 };
  }

  /** `deadline` is the time after which nobody will be waiting. */
  async afterFailure(attempts: readonly Attempt[], failed: FailedAttempt, deadline: number): Promise<Plan> {
    const { policy, route } = this.#spec;
    const { target, endedAt } = failed;
    // A probe is free of the limit on attempts, so only the limit on waiting ends a run of slow ones.
    if (failed.isProbe) this.waited(endedAt - failed.startedAt);
    const canAdjust = this.#learnFrom(failed);
    const known = { ...this.#situation(attempts, failed, deadline), canAdjust };
    // Preparing a target can mean fetching a token, so it is done only where one could be used.
    const ifReady = route && decide(policy, { ...known, fallback: 'ready' }).decision;
    const next = ifReady === 'retry' || ifReady === 'fallback' ? await this.#nextTarget(attempts) : undefined;
    const situation: Situation = next ? { ...known, fallback: next.target ? 'ready' : 'no_compatible_target' } : known;
    const decided = decide(policy, situation);

    if (decided.decision === 'another_key') {
      const step = { target, at: 0, triedKeys: this.#otherKey(attempts, failed)?.without };
      return { decided: { decision: 'retry', why: 'another_key', waitMs: 0 }, step, skips: [] };
    }
    if (decided.decision === 'adjust') {
      const again = await route?.again(target).catch(() => undefined);
      if (!again) return this.afterFailure(attempts, failed, deadline);
      return {
        decided: { decision: 'retry', why: 'setting_refused', waitMs: 0 },
        step: { target: again, at: 0 },
        skips: [],
      };
    }
    if (decided.decision === 'shrink') {
      const smaller = await this.#shrink();
      if (!smaller) return this.afterFailure(attempts, failed, deadline);
      return { decided: { decision: 'retry', waitMs: 0 }, step: { target: smaller, at: 0 }, skips: next?.skips ?? [] };
    }
    // A target that is ready stays on the route while the present one gets its retry.
    const skips = decided.decision === 'retry' && next?.target ? [] : this.#take(next);
    if (decided.decision === 'stop') return { decided, skips };
    if (decided.decision === 'fallback') return { decided, skips, step: { target: next?.target ?? target, at: 0 } };
    this.waited(decided.waitMs);
    if (drawsOnBudget(situation)) this.#limitsOf(failed).budget.countRetry(this.#engine.clock.now());
    return { decided, skips, step: { target, at: endedAt + decided.waitMs } };
  }

  waited(milliseconds: number): void {
    this.#waited.inAllMs += milliseconds;
    this.#waited.onTargetMs += milliseconds;
  }

  queueLimitMs(attempts: readonly Attempt[], deadline: number, mayFallBack: boolean): number {
    // After the client's timeout has cut one attempt short, the next is to have all of it.
    if (attempts.at(-1)?.cutShort) return 0;
    return queueLimitMs(this.#spec.policy, {
      waitedMs: this.#waited.inAllMs,
      waitedOnTargetMs: this.#waited.onTargetMs,
      remainingMs: deadline - this.#engine.clock.now(),
      mayFallBack,
    });
  }

  /** With no `cause`, the call is to move because someone has ordered it. */
  mayDetour(attempts: readonly Attempt[], cause?: LlmFailure): boolean {
    const { route, policy } = this.#spec;
    const isAllowed = cause === undefined || mayReroute(policy, cause);
    return Boolean(route) && policy.mode === 'enforce' && isAllowed && !this.#mayHaveActed(attempts);
  }

  /** The step to take in place of an attempt on `target`, if the call may move and has somewhere to go. */
  async detour(
    attempts: readonly Attempt[],
    target: Target,
    cause?: LlmFailure,
  ): Promise<{ step: Step; skips: Skip[] } | undefined> {
    if (!this.mayDetour(attempts, cause)) return undefined;
    if (cause) this.#passedOver.push({ target, failure: cause });
    const next = await this.#peek(attempts);
    if (!next?.target || (!cause && this.#engine.overrides.remainingMs('avoid', next.target) > 0)) return undefined;
    this.#requestedIsOwed ||= target.key === this.#spec.target.key;
    return { step: { target: next.target, at: 0 }, skips: this.#take(next) };
  }

  /** Whether a fallback target has refused a setting by name. Each gets one more try for that. */
  #learnFrom(failed: FailedAttempt): boolean {
    const { target, result } = failed;
    const isFirst = !this.#refused.some((earlier) => earlier.target.key === target.key);
    const isMoved = target.key !== this.#spec.target.key;
    // An overflow's error names the output limit too, but is about this prompt.
    if (!isMoved || !result.refusal || result.failure.reason === 'prompt_too_long') return false;
    if (!this.#spec.route?.learn(target, result.refusal) || !isFirst) return false;
    this.#refused.push(failed);
    return true;
  }

  #take(next: NextTarget | undefined): Skip[] {
    next?.commit();
    if (next?.target) this.#waited.onTargetMs = 0;
    return next?.skips ?? [];
  }

  #limitsOf({ target, key }: Pick<Attempt, 'target' | 'key'>): TargetLimits {
    return this.#engine.limits.of(key?.id ?? target.key);
  }

  #bestKey(target: Target, without?: Step['triedKeys']): ReturnType<typeof chooseKey> {
    const { limits, clock } = this.#engine;
    return chooseKey(target, this.#queueing.waiter(target, 0), { limits, now: clock.now(), without });
  }

  /** The wait on the best other key, where the failure may be the key's, and the keys left out in choosing it. */
  #otherKey(
    attempts: readonly Attempt[],
    failed: FailedAttempt,
  ): { waitMs: number; without: Step['triedKeys'] } | undefined {
    const bestWithout = (without: Step['triedKeys']) => {
      const choice = this.#bestKey(failed.target, without);
      return choice && { waitMs: choice.waitMs, without };
    };
    const tried = attempts.map(({ key }) => key);
    // A key that was only throttled is better than none.
    if (foundKeyUnfit(failed)) return bestWithout(tried) ?? bestWithout(unfitKeysOf(attempts));
    return failed.result.failure.category === 'rate_limited' ? bestWithout(tried) : undefined;
  }

  async #peek(attempts: readonly Attempt[]): Promise<NextTarget | undefined> {
    // The route holds the request as it was before `onOverflow`.
    if (this.#overflow === 'shrunk') return undefined;
    return this.#spec.route?.peek([...this.#passedOver, ...failuresOf(attempts)], (target) =>
      this.#limitsOf({ target, key: this.#bestKey(target)?.key }).circuit.blockedBy(this.#engine.clock.now()),
    );
  }

  async #nextTarget(attempts: readonly Attempt[]): Promise<NextTarget | undefined> {
    const next = await this.#peek(attempts);
    if (!next || next.target || !this.#requestedIsOwed) return next;
    const commit = (): void => {
      next.commit();
      this.#requestedIsOwed = false;
    };
    return { ...next, target: this.#spec.target, commit };
  }

  /** Lets the app make an oversized request smaller. */
  async #shrink(): Promise<Target | undefined> {
    const { target, policy, body, withBody } = this.#spec;
    this.#overflow = 'declined';
    try {
      const smaller = await policy.onOverflow?.(structuredClone(body ?? {}));
      if (!isObject(smaller)) return undefined;
      this.#overflow = 'shrunk';
      return { ...target, request: withBody?.(smaller) };
    } catch (error) {
      this.#engine.warnings.fault('onOverflow', error);
      return undefined;
    }
  }

  #mayHaveActed(attempts: readonly Attempt[]): boolean {
    const { operation, policy, sendsOnce } = this.#spec;
    const last = attempts.at(-1);
    if (last && (sendsOnce || (isPaidPerCall(operation) && policy.sideEffects !== false && mayHaveBeenBilled(last))))
      return true;
    return hasSideEffects(this.#spec) && attempts.some(mayHaveBeenRun);
  }

  /** No call pays for probing an outage, or for finding a key spent or a setting refused, unless the app has set `maxAttempts` itself. */
  #counted(attempts: readonly Attempt[]): readonly Attempt[] {
    const unfit = attempts.filter(foundKeyUnfit);
    const isFree = (attempt: Attempt): boolean =>
      attempt.isProbe ||
      this.#refused.includes(attempt) ||
      attempt === unfit.find(({ key }) => key?.id === attempt.key?.id);
    return this.#spec.policy.retry?.maxAttempts ? attempts : attempts.filter((attempt) => !isFree(attempt));
  }

  #situation(attempts: readonly Attempt[], failed: FailedAttempt, deadline: number): Situation {
    const { policy, hasIdempotencyKey, withBody, target: requested } = this.#spec;
    const { clock } = this.#engine;
    const { target, result } = failed;
    const { failure } = result;
    const limits = this.#limitsOf(failed);
    const counted = this.#counted(attempts);
    const onTarget = counted.filter((earlier) => earlier.target.key === target.key);
    const isThrottle = failure.category === 'rate_limited';
    return {
      failure,
      attempts: counted.length,
      attemptsOnTarget: Math.max(1, onTarget.length),
      sameFailures: failuresOf(onTarget).filter((earlier) => earlier.failure.category === failure.category).length,
      waitedMs: this.#waited.inAllMs,
      remainingMs: failure.reason === 'total_timeout' ? 0 : deadline - clock.now(),
      contentDelivered: result.delivered === true,
      answered: result.whole,
      mayHaveActed: this.#mayHaveActed(attempts),
      hasIdempotencyKey,
      budgetLeft: limits.budget.hasRoom(clock.now()),
      fallback: policy.pinned && policy.fallback ? 'pinned' : 'unconfigured',
      onFallbackTarget: target.key !== requested.key,
      paced: isThrottle ? this.#queueing.isOn : this.#queueing.waitsOutOutage(limits),
      otherKeyWaitMs: this.#otherKey(attempts, failed)?.waitMs,
      canShrink: Boolean(policy.onOverflow && withBody && policy.mode === 'enforce') && this.#overflow === 'unused',
      random: clock.random(),
    };
  }
}
