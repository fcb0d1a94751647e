import type { Timeouts } from '../config/options.ts';
import { AttemptTimer, type UnseenTimeouts } from '../engine/attempt-timer.ts';
import type { Caller, RunningAttempt, Transport } from '../engine/transport.ts';
import type { Target } from '../model/target.ts';
import { HttpAttempt, type HttpSend } from './http-attempt.ts';
import type { Reply } from './reply.ts';

const UNKNOWN_TIMEOUT_MS = 60_000;
const LEAST_HEADERS_MS = 2000;
const HEADERS_SLOWDOWN = 3;

/** Makes the attempts of one send over fetch. */
export class HttpTransport implements Transport<Reply> {
  readonly caller: Caller;
  readonly #send: HttpSend;
  #previous: { target: Target; attempt: HttpAttempt } | undefined;

  constructor(send: HttpSend) {
    this.caller = send.app;
    this.#send = send;
  }

  attempt(target: Target, timeouts: Timeouts | undefined): RunningAttempt<Reply> {
    const { app, engine } = this.#send;
    // Once the app has a body, its client has stopped its timer, and the app can leave without a signal, by cancelling.
    const unseen = app.body && this.#unseenTimeouts(target);
    const timer =
      timeouts || unseen ? new AttemptTimer(engine.clock, timeouts ?? {}, app.request.streaming, unseen) : undefined;
    const attempt = new HttpAttempt(this.#send, target, timer);
    this.#previous = { target, attempt };
    return { facts: () => attempt.facts(), results: attempt.run().then((result) => [result]) };
  }

  discard(reply: Reply): void {
    reply.discard?.();
  }

  /** The client's own timeout where it is known. If not, a target's headers may take a few times as long as its last. */
  #unseenTimeouts(target: Target): UnseenTimeouts {
    const { ms } = this.#send.app.timeout;
    if (ms !== undefined) return { headersMs: Math.min(ms, UNKNOWN_TIMEOUT_MS), contentMs: ms };
    const lastMs = this.#previous?.target.key === target.key ? this.#previous.attempt.headersMs : undefined;
    const headersMs = lastMs === undefined ? UNKNOWN_TIMEOUT_MS : Math.max(LEAST_HEADERS_MS, lastMs * HEADERS_SLOWDOWN);
    return { headersMs, contentMs: Math.max(headersMs, UNKNOWN_TIMEOUT_MS) };
  }
}
