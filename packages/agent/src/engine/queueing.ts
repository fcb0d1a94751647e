import { estimateInputTokens, priorityOf, type QueueReason } from '@faultscope/core';
import type { Cost } from '../limits/allowance.ts';
import type { Pass, Place } from '../limits/gate.ts';
import type { TargetLimits } from '../limits/limits.ts';
import type { Probe } from '../limits/outage-hold.ts';
import type { PacedWaiter } from '../limits/pressure.ts';
import type { Clock } from '../model/clock.ts';
import type { Target } from '../model/target.ts';
import type { CallSpec, Engine } from './call-spec.ts';
import type { Caller } from './transport.ts';

/** Time that a call spent in a queue. */
export interface Queued {
  readonly ms: number;
  readonly reason: QueueReason;
}

/** How a wait for one attempt ended. With no `pass`, the caller left or the time ran out. */
export interface Admission {
  pass?: Pass;
  probe?: Probe;
  queued: Queued;
}

/** These count output as it comes, if at all. The others reserve a request's whole output limit up front. */
const RESERVE_NO_OUTPUT: ReadonlySet<string> = new Set(['anthropic', 'gemini', 'vertex']);

function costOf({ provider }: Target, input: number, maxOutputTokens = 0): Cost {
  const reserved = RESERVE_NO_OUTPUT.has(provider) ? 0 : maxOutputTokens;
  return { requests: 1, tokens: input + reserved, input_tokens: input, output_tokens: 1 };
}

/** Waits in one queue until it gives a value, the time is up or the caller leaves. */
function waitIn<Value>(
  join: (release: (value: Value) => void) => Place,
  { clock, caller, until }: { clock: Clock; caller: Caller; until: number },
): Promise<{ released?: { value: Value }; reason: QueueReason }> {
  return new Promise((resolve) => {
    const place = join((value) => queueMicrotask(() => end({ value })));
    const end = (released?: { value: Value }): void => {
      timer.cancel();
      resolve({ released, reason: place.reason() });
    };
    // A call that has just been released is no longer in line, and goes on.
    const giveUp = (): void => void (place.leave() && end());
    const timer = clock.after(until - clock.now(), giveUp);
    if (place.notBefore > until) giveUp();
    else caller.onLeave(giveUp);
  });
}

/** One call's waits for its targets' gates, and for the end of an outage or a pause. */
export class Queueing {
  readonly #spec: CallSpec;
  readonly #clock: Clock;
  readonly #overrides: Engine['overrides'];
  readonly #order: number;
  #inputTokens: number | undefined;

  constructor(spec: CallSpec, { clock, limits, overrides }: Engine) {
    this.#spec = spec;
    this.#clock = clock;
    this.#overrides = overrides;
    this.#order = limits.nextOrder();
  }

  get isOn(): boolean {
    return this.#spec.policy.mode === 'enforce' && this.#spec.policy.pacing !== false;
  }

  waitsOutOutage({ outage }: TargetLimits): boolean {
    return this.isOn && outage.isHolding && this.#spec.policy.type === 'background_batch_job';
  }

  pausedMs(target: Target): number {
    return this.isOn && priorityOf(this.#spec.policy) === 'low' ? this.#overrides.remainingMs('pause', target) : 0;
  }

  async waitWhilePaused(target: Target, caller: Caller, limitMs: number): Promise<Queued> {
    const clock = this.#clock;
    const startedAt = clock.now();
    const waitMs = (): number => Math.min(this.pausedMs(target), startedAt + limitMs - clock.now());
    while (waitMs() > 0 && caller.leftAt === undefined) {
      const { promise, resolve } = Promise.withResolvers<void>();
      const [timer, stopListening] = [clock.after(Math.ceil(waitMs()), resolve), this.#overrides.onChange(resolve)];
      caller.onLeave(resolve);
      await promise;
      timer.cancel();
      stopListening();
    }
    return { ms: clock.now() - startedAt, reason: 'override' };
  }

  waiter(target: Target, failures: number): PacedWaiter {
    const { policy, body, expectations } = this.#spec;
    // Counted only for a gate that is closed.
    const cost = (): Cost => {
      this.#inputTokens ??= estimateInputTokens(body);
      return costOf(target, this.#inputTokens, expectations.maxOutputTokens);
    };
    return { priority: priorityOf(policy), order: this.#order, failures, cost };
  }

  /** A pass at once, where there is nothing to wait for. */
  tryAdmit(limits: TargetLimits, waiter: PacedWaiter): Pass | undefined {
    if (!this.isOn) return limits.gate.pass(waiter);
    return this.waitsOutOutage(limits) ? undefined : limits.gate.tryPass(waiter);
  }

  async admit(limits: TargetLimits, waiter: PacedWaiter, caller: Caller, limitMs: number): Promise<Admission> {
    const clock = this.#clock;
    const startedAt = clock.now();
    const wait = { clock, caller, until: startedAt + limitMs };
    const queued = (reason: QueueReason): Queued => ({ ms: clock.now() - startedAt, reason });
    if (!this.waitsOutOutage(limits)) {
      const { released, reason } = await waitIn<Pass>((release) => limits.gate.queue(waiter, release), wait);
      return { pass: released?.value, queued: queued(reason) };
    }
    const { released } = await waitIn<Probe | undefined>((release) => limits.outage.queue(waiter, release), wait);
    if (!released) return { queued: queued('outage') };
    if (released.value) return { pass: limits.gate.pass(waiter), probe: released.value, queued: queued('outage') };
    const pass = this.tryAdmit(limits, waiter);
    const after = pass ? { pass } : await this.admit(limits, waiter, caller, wait.until - clock.now());
    return { ...after, queued: queued('outage') };
  }
}
