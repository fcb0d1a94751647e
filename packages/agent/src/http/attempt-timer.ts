import { createFailure, type LlmFailure } from '@faultscope/core';
import type { Timeouts } from '../config/options.ts';
import type { Clock, Timer } from '../model/clock.ts';

/** What stands in for the client's timeout during an attempt that the client cannot see. */
export interface UnseenTimeouts {
  headersMs: number;
  contentMs: number;
}

type Stage = 'headers' | 'content' | 'end';

/** One attempt's timeouts, and the signal through which they or its caller end it. */
export class AttemptTimer {
  expired: LlmFailure | undefined;
  readonly #clock: Clock;
  readonly #controller = new AbortController();
  #idleMs: number | undefined;
  /** Each runs until the attempt reaches its stage. */
  readonly #timers: { until: Stage; timer: Timer }[] = [];
  #idle: Timer | undefined;

  constructor(clock: Clock, timeouts: Timeouts = {}, streaming: boolean, unseen?: UnseenTimeouts) {
    this.#clock = clock;
    this.#idleMs = streaming ? timeouts.idleMs : undefined;
    this.#limit('content', 'first_content_timeout', streaming ? timeouts.firstContentMs : undefined);
    this.#limit('end', 'attempt_timeout', timeouts.attemptMs);
    this.#limit('end', 'total_timeout', timeouts.totalMs);
    this.#limit('headers', 'unseen_timeout', unseen?.headersMs);
    this.#limit('content', 'unseen_timeout', unseen?.contentMs);
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  reached(stage: Stage): void {
    for (const { until, timer } of this.#timers) if (until === stage || stage === 'end') timer.cancel();
    if (stage !== 'end') return;
    this.#idle?.cancel();
    this.#idleMs = undefined;
  }

  /** The stream has brought something more than a keep-alive, or has just begun. */
  progressed(): void {
    if (this.#idleMs === undefined) return;
    const message = `The stream timed out after ${this.#idleMs} ms of silence`;
    this.#idle?.cancel();
    this.#idle = this.#expireIn(this.#idleMs, createFailure('stream_interrupted', 'stalled', message));
  }

  /** Time spent waiting for a slow reader is not the provider's silence. */
  async pausedFor(reader: Promise<void>): Promise<void> {
    this.#idle?.cancel();
    await reader;
    this.progressed();
  }

  readonly abort = (reason: unknown): void => this.#controller.abort(reason);

  #limit(until: Stage, reason: string, milliseconds: number | undefined): void {
    if (milliseconds === undefined) return;
    const failure = createFailure('timeout', reason, `The request timed out after ${Math.round(milliseconds)} ms`);
    this.#timers.push({ until, timer: this.#expireIn(milliseconds, failure) });
  }

  #expireIn(milliseconds: number, failure: LlmFailure): Timer {
    return this.#clock.after(milliseconds, () => {
      this.expired ??= failure;
      this.abort(new DOMException(failure.message, 'TimeoutError'));
    });
  }
}
