import { createFailure, isKeyFailure, type LlmFailure, priorityOf } from '@faultscope/core';
import type { Pass } from '../limits/gate.ts';
import { chooseKey } from '../limits/key-pool.ts';
import type { TargetLimits } from '../limits/limits.ts';
import type { Probe } from '../limits/outage-hold.ts';
import type { PoolKey, Skip, Target } from '../model/target.ts';
import type { CallSpec, Engine } from './call-spec.ts';
import { type Attempt, failuresOf, unfitKeysOf } from './history.ts';
import type { Planner, Step } from './planner.ts';
import type { Admission, Queued, Queueing } from './queueing.ts';
import type { Caller } from './transport.ts';

/** Leave to make one attempt now. */
export interface Turn {
  readonly target: Target;
  readonly key: PoolKey | undefined;
  readonly limits: TargetLimits;
  readonly pass: Pass;
  /** Set when the attempt probes an outage for all who wait. */
  readonly probe?: Probe;
}

/** What came of waiting for a step: its turn, another step in its place, or neither if the caller left. */
export interface Dispatch {
  turn?: Turn;
  instead?: Step;
  skips: Skip[];
  queued?: Queued;
}

const QUEUE_TOO_LONG = createFailure('rate_limited', 'paced', 'The call could not wait for the rate limit');

function skipOf({ provider, model }: Target, why: Skip['why'], failure: LlmFailure, key?: PoolKey): Skip {
  const { category, reason } = failure;
  return {
    provider,
    model,
    skipped: true,
    why,
    category,
    reason,
    ...(key && isKeyFailure(failure) && { key: key.position }),
  };
}

/** Takes one call's steps through what this process knows of their targets: overrides, keys, circuits and queues. */
export class Dispatcher {
  readonly #spec: CallSpec;
  readonly #engine: Engine;
  readonly #planner: Planner;
  readonly #queueing: Queueing;
  #hasBegun = false;
  /** The call has waited as long as it may for a pause to end. */
  #isPastPause = false;

  constructor(spec: CallSpec, engine: Engine, planner: Planner, queueing: Queueing) {
    this.#spec = spec;
    this.#engine = engine;
    this.#planner = planner;
    this.#queueing = queueing;
  }

  /** `deadline` is the time after which nobody will be waiting. */
  async dispatch(step: Step, attempts: readonly Attempt[], caller: Caller, deadline: number): Promise<Dispatch> {
    const { target } = step;
    const isAvoided = this.#engine.overrides.remainingMs('avoid', target) > 0;
    const detour = isAvoided && (await this.#planner.detour(attempts, target));
    if (detour) {
      const { provider, model } = target;
      return { instead: detour.step, skips: [{ provider, model, skipped: true, why: 'override' }, ...detour.skips] };
    }
    if (this.#isPaused(target)) return this.#waitOutPause(step, attempts, caller, deadline);
    const dispatch = await this.#takeTurn(step, attempts, caller, deadline);
    if (!dispatch.turn || !this.#isPaused(target)) return dispatch;
    // The pause began while the call was in the queue.
    dispatch.turn.pass.ended(undefined);
    dispatch.turn.probe?.ended();
    return { ...dispatch, turn: undefined, instead: step };
  }

  #isPaused(target: Target): boolean {
    return !this.#isPastPause && this.#queueing.pausedMs(target) > 0;
  }

  async #waitOutPause(step: Step, attempts: readonly Attempt[], caller: Caller, deadline: number): Promise<Dispatch> {
    const limitMs = this.#planner.queueLimitMs(attempts, deadline, false);
    const queued = await this.#queueing.waitWhilePaused(step.target, caller, limitMs);
    this.#planner.waited(queued.ms);
    this.#isPastPause = this.#isPaused(step.target);
    return { instead: caller.leftAt === undefined ? step : undefined, skips: [], queued };
  }

  async #takeTurn(step: Step, attempts: readonly Attempt[], caller: Caller, deadline: number): Promise<Dispatch> {
    const { target } = step;
    const { key, limits, skips } = this.#chooseKey(step, attempts);
    const now = this.#engine.clock.now();
    const downFor = this.#hasBegun ? undefined : limits.circuit.blockedBy(now);
    this.#hasBegun = true;
    // Claimed before anything is awaited, or calls that start together would all take themselves for the probe.
    limits.circuit.attemptStarted(now);
    const detour = downFor && !this.#waitsOut(downFor) && (await this.#planner.detour(attempts, target, downFor));
    if (detour) return { instead: detour.step, skips: [skipOf(target, 'circuit_open', downFor, key), ...detour.skips] };

    const waiter = this.#queueing.waiter(target, failuresOf(attempts).length);
    const turnWith = ({ pass, probe }: Partial<Admission>): Turn | undefined =>
      pass && { target, key, limits, pass, probe };
    const pass = this.#queueing.tryAdmit(limits, waiter);
    if (pass) return { turn: turnWith({ pass }), skips };

    const wait = async (mayFallBack: boolean): Promise<Admission> => {
      const limitMs = this.#planner.queueLimitMs(attempts, deadline, mayFallBack);
      const admission = await this.#queueing.admit(limits, waiter, caller, limitMs);
      this.#planner.waited(admission.queued.ms);
      return admission;
    };
    const mayFallBack = this.#planner.mayDetour(attempts, QUEUE_TOO_LONG) && !this.#queueing.waitsOutOutage(limits);
    let admission = await wait(mayFallBack);
    const isStillWaiting = (): boolean => !admission.pass && caller.leftAt === undefined;
    if (mayFallBack && isStillWaiting()) {
      const { queued } = admission;
      const detour = await this.#planner.detour(attempts, target, QUEUE_TOO_LONG);
      const skip = skipOf(target, 'queue_too_long', QUEUE_TOO_LONG);
      if (detour) return { instead: detour.step, skips: [...skips, skip, ...detour.skips], queued };
      const more = await wait(false);
      admission = { ...more, queued: { ...more.queued, ms: more.queued.ms + queued.ms } };
    }
    // The agent never makes up a 429: a call that can wait no longer is sent.
    const turn = turnWith(isStillWaiting() ? { pass: limits.gate.pass(waiter) } : admission);
    return { turn, skips, queued: admission.queued };
  }

  /** A `low` call would rather queue behind a rate limit than move. */
  #waitsOut({ category }: LlmFailure): boolean {
    return category === 'rate_limited' && this.#queueing.isOn && priorityOf(this.#spec.policy) === 'low';
  }

  #chooseKey(
    { target, triedKeys }: Step,
    attempts: readonly Attempt[],
  ): { key?: PoolKey; limits: TargetLimits; skips: Skip[] } {
    const { limits, clock } = this.#engine;
    const own = target.pool?.keys[0];
    const ownLimits = limits.of(target.key);
    ownLimits.gate.declare(target.limits);
    const choice =
      own && this.#spec.policy.mode === 'enforce'
        ? chooseKey(target, this.#queueing.waiter(target, 0), {
            limits,
            now: clock.now(),
            without: triedKeys ?? unfitKeysOf(attempts),
          })
        : undefined;
    if (!choice || choice.key === own) return { key: own, limits: ownLimits, skips: [] };

    const chosen = limits.of(choice.key.id);
    chosen.gate.declare(target.limits);
    chosen.gate.takeOverflowFrom(ownLimits.gate);
    // The skip keeps the key's alert firing while the other keys serve every call.
    const isNews = !attempts.some((attempt) => attempt.target.key === target.key);
    const skips = isNews
      ? choice.passedOver.map(({ key, failure }) => skipOf(target, 'circuit_open', failure, key))
      : [];
    return { key: choice.key, limits: chosen, skips };
  }
}
