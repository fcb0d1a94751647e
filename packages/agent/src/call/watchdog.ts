import { createFailure, type LlmFailure } from '@faultscope/core';
import type { Timeouts } from '../config/options.ts';

/** One attempt's timers, and the signal through which they end it. */
export class Watchdog {
  expired: LlmFailure | undefined;
  readonly #controller = new AbortController();
  readonly #idleMs: number | undefined;
  readonly #timers: (NodeJS.Timeout | undefined)[];
  #idle: NodeJS.Timeout | undefined;

  constructor({ attemptMs, firstContentMs, idleMs, totalMs }: Timeouts, callStartedAt: number, streaming: boolean) {
    const timeout = (reason: string, limit: number | undefined, elapsed = 0): NodeJS.Timeout | undefined =>
      limit === undefined
        ? undefined
        : this.#expireIn(limit - elapsed, createFailure('timeout', reason, `The request timed out after ${limit} ms`));
    this.#idleMs = idleMs;
    this.#timers = [
      timeout('first_content_timeout', streaming ? firstContentMs : undefined),
      timeout('attempt_timeout', attemptMs),
      timeout('total_timeout', totalMs, performance.now() - callStartedAt),
    ];
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  contentArrived(): void {
    clearTimeout(this.#timers[0]);
  }

  /** Times one read from the provider. Time spent waiting for a slow reader is not the provider's silence. */
  async whileReading<T>(read: Promise<T>): Promise<T> {
    if (this.#idleMs === undefined) return read;
    this.#idle = this.#expireIn(
      this.#idleMs,
      createFailure('stream_interrupted', 'stalled', `The stream timed out after ${this.#idleMs} ms of silence`),
    );
    return read.finally(() => clearTimeout(this.#idle));
  }

  abort(reason: unknown): void {
    this.#controller.abort(reason);
  }

  stop(): void {
    for (const timer of [...this.#timers, this.#idle]) clearTimeout(timer);
  }

  #expireIn(milliseconds: number, failure: LlmFailure): NodeJS.Timeout {
    const expire = (): void => {
      this.expired ??= failure;
      this.abort(new DOMException(failure.message, 'TimeoutError'));
    };
    return setTimeout(expire, Math.max(0, Math.ceil(milliseconds)));
  }
}
