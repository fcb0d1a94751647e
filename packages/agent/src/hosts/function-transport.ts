import { asObject, classifyThrown, isObject } from '@faultscope/core';
import { AttemptTimer } from '../engine/attempt-timer.ts';
import type { Engine } from '../engine/call-spec.ts';
import type { AttemptPlan, Caller, RunningAttempt, Transport } from '../engine/transport.ts';
import { Answer } from '../formats/answer.ts';
import { FORMATS } from '../formats/index.ts';
import type { AttemptResult } from '../model/attempt.ts';
import type { Clock } from '../model/clock.ts';
import type { InnerFetches } from './inner-fetches.ts';

export type Settled<T> = { value: T } | { error: unknown };

/** An app that waits for a function, and can leave through a signal. */
export class SignalCaller implements Caller {
  readonly deadline: number = Number.POSITIVE_INFINITY;
  readonly signal: AbortSignal;
  leftAt: number | undefined;
  readonly #clock: Clock;
  #interrupt: (() => void) | undefined;

  constructor(signal: AbortSignal, clock: Clock) {
    this.signal = signal;
    this.#clock = clock;
    signal.addEventListener('abort', this.#onAbort);
  }

  onLeave(interrupt: () => void): void {
    this.#interrupt = interrupt;
    if (this.signal.aborted) interrupt();
  }

  release(): void {
    this.signal.removeEventListener('abort', this.#onAbort);
  }

  readonly #onAbort = (): void => {
    this.leftAt = this.#clock.now();
    this.#interrupt?.();
  };
}

/** Starts one run of the function. `inner` follows the fetches that it makes. */
export type StartRun<T> = (signal: AbortSignal) => { value: Promise<T>; inner: InnerFetches };

/** Makes a call's attempts by running a function, and classifies what that throws. */
export class FunctionTransport<T> implements Transport<Settled<T>> {
  readonly caller: SignalCaller;
  readonly #engine: Engine;
  readonly #start: StartRun<T>;

  constructor(caller: SignalCaller, engine: Engine, start: StartRun<T>) {
    this.caller = caller;
    this.#engine = engine;
    this.#start = start;
  }

  attempt({ timeouts }: AttemptPlan): RunningAttempt<Settled<T>> {
    const timer = timeouts && new AttemptTimer(this.#engine.clock, timeouts, false);
    const signal = timer ? AbortSignal.any([this.caller.signal, timer.signal]) : this.caller.signal;
    // A function that ignores its signal is left behind.
    const aborted = Promise.withResolvers<never>();
    const onAbort = (): void => aborted.reject(signal.reason);
    signal.addEventListener('abort', onAbort);
    const { value, inner } = this.#start(signal);
    const results = Promise.race([aborted.promise, value])
      .then(
        (value) => this.#answered(value),
        (error: unknown) => this.#threw(error, signal, timer, inner),
      )
      .then((result) => {
        inner.active = false;
        timer?.reached('end');
        signal.removeEventListener('abort', onAbort);
        const resent = inner.resent.map((failed) => ({ ...failed, output: result.output }));
        return [...resent, { ...result, ...inner.last?.facts }] as const;
      });
    return { facts: () => inner.last?.facts ?? {}, results };
  }

  discard(): void {}

  #answered(value: T): AttemptResult<Settled<T>> {
    const answer = new Answer();
    this.#engine.warnings.guard('Reading a result', () => FORMATS.other.readBody(asObject(value), answer));
    answer.end();
    const { failure } = answer;
    const output = { value };
    return failure ? { kind: 'failure', failure, whole: true, answer, output } : { kind: 'answer', answer, output };
  }

  #threw(
    error: unknown,
    signal: AbortSignal,
    timer: AttemptTimer | undefined,
    inner: InnerFetches,
  ): AttemptResult<Settled<T>> {
    const output = { error };
    if (timer?.expired) return { kind: 'failure', failure: timer.expired, output };
    const cause = signal.aborted ? signal.reason : error;
    const wasAborted = signal.aborted || (isObject(error) && /Abort/.test(`${error.name} ${error.constructor?.name}`));
    if (wasAborted && asObject(cause).name !== 'TimeoutError') return { kind: 'cancelled', output };
    // The verdict on the response itself, where a fetch inside saw one, is better than one on an exception.
    if (inner.last?.failed) return { ...inner.last.failed, output };
    const { failure, sent, status } = classifyThrown(cause, Date.now());
    return { kind: 'failure', failure, unsent: !sent, status, output };
  }
}
