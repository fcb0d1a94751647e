import { asObject, classifyThrown, isObject } from '@faultscope/core';
import { AttemptTimer } from '../engine/attempt-timer.ts';
import type { Engine } from '../engine/call-spec.ts';
import type { AttemptPlan, Caller, RunningAttempt, Transport } from '../engine/transport.ts';
import { Answer } from '../formats/answer.ts';
import { FORMATS, formatOfAnswer } from '../formats/index.ts';
import { CONNECTION_LOST } from '../http/read-stream.ts';
import type { AttemptResult } from '../model/attempt.ts';
import type { Clock } from '../model/clock.ts';
import { ReturnedStream } from './aws/returned-stream.ts';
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
  /** Resolves if the app is to have a value while its attempt goes on, as a stream's does. */
  readonly opened: PromiseWithResolvers<{ value: T }> = Promise.withResolvers();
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
    let stream: ReturnedStream<T> | undefined;
    const results = Promise.race([aborted.promise, value])
      .then(
        (value) => {
          stream = ReturnedStream.in(value);
          return stream ? this.#streamed(stream, signal, timer, inner) : this.#answered(value);
        },
        (error: unknown) => this.#threw(error, signal, timer, inner),
      )
      .then((result) => {
        inner.active = false;
        timer?.reached('end');
        signal.removeEventListener('abort', onAbort);
        const resent = inner.resent.map((failed) => ({ ...failed, output: result.output }));
        return [...resent, { ...result, ...inner.last?.facts }] as const;
      });
    return { facts: () => ({ ...inner.last?.facts, answer: stream?.answer }), results };
  }

  discard(): void {}

  #answered(value: T): AttemptResult<Settled<T>> {
    const answer = new Answer();
    this.#engine.warnings.guard('Reading a result', () =>
      (asObject(value).$metadata ? formatOfAnswer(asObject(value)) : FORMATS.other).readBody(asObject(value), answer),
    );
    answer.end();
    const { failure } = answer;
    const output = { value };
    return failure ? { kind: 'failure', failure, whole: true, answer, output } : { kind: 'answer', answer, output };
  }

  /** The app gets the stream at its first content. Until then an exception in it can be retried unseen. */
  async #streamed(
    stream: ReturnedStream<T>,
    signal: AbortSignal,
    timer: AttemptTimer | undefined,
    inner: InnerFetches,
  ): Promise<AttemptResult<Settled<T>>> {
    const { answer, value } = stream;
    const output = { value };
    let firstContentAt: number | undefined;
    inner.active = false;
    // The timeouts are those of the function, which has returned.
    timer?.reached('end');
    try {
      await stream.read(signal, () => {
        firstContentAt ??= this.#engine.clock.now();
        this.opened.resolve(output);
      });
    } catch (error) {
      const result = { ...this.#threw(error, signal, timer, inner), answer, firstContentAt, output };
      if (result.kind !== 'failure') return result;
      const failure = result.failure.category === 'network_error' ? CONNECTION_LOST : result.failure;
      return { ...result, failure, delivered: answer.hasContent };
    }
    const facts = { answer, firstContentAt, output };
    if (stream.left && !answer.complete) return { ...facts, kind: 'cancelled' };
    // Never retried: a stream that the function has already read looks just like one that ended early.
    const { failure } = stream;
    return failure
      ? { ...facts, kind: 'failure', failure, whole: answer.complete, delivered: true }
      : { ...facts, kind: 'answer' };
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
    const { failure, sent, status } = classifyThrown(cause, Date.now(), inner.appRules);
    return { kind: 'failure', failure, unsent: !sent, status, output };
  }
}
