import { AttemptTimer, type UnseenTimeouts } from '../engine/attempt-timer.ts';
import type { AttemptPlan, Caller, RunningAttempt, Transport } from '../engine/transport.ts';
import { connectionOf } from '../model/connection.ts';
import type { Target } from '../model/target.ts';
import { HttpAttempt, type HttpSend } from './http-attempt.ts';
import type { Reply } from './reply.ts';

const UNKNOWN_TIMEOUT_MS = 60_000;
const LEAST_HEADERS_MS = 2000;
const LEAST_CONTENT_MS = 10_000;
const HEADERS_SLOWDOWN = 3;

/** Makes the attempts of one send over fetch. */
export class HttpTransport implements Transport<Reply> {
  readonly caller: Caller;
  /** The reply of the attempt whose headers the app has, if it has any yet. */
  opener: Reply | undefined;
  readonly #send: HttpSend;
  #previous: { target: Target; attempt: HttpAttempt } | undefined;

  constructor(send: HttpSend) {
    this.caller = send.app;
    this.#send = send;
  }

  attempt(plan: AttemptPlan): RunningAttempt<Reply> {
    const { target, timeouts } = plan;
    const { app, engine } = this.#send;
    // Once the app has a body, its client has stopped its timer, and the app can leave without a signal, by cancelling.
    const unseen = app.body ? this.#unseenTimeouts(target) : this.#bypassedTimeouts(target);
    const timer =
      timeouts || unseen ? new AttemptTimer(engine.clock, timeouts ?? {}, app.request.streaming, unseen) : undefined;
    const attempt = new HttpAttempt(this.#send, plan, timer);
    this.#previous = { target, attempt };
    const results = attempt.run().then((result) => {
      if (app.body) this.opener ??= result.output;
      return [result] as const;
    });
    return { facts: () => attempt.facts(), results };
  }

  discard(reply: Reply): void {
    reply.discard?.();
  }

  /** A timeout that the client's own connection applies also holds for a target that is reached without it. */
  #bypassedTimeouts({ request }: Target): UnseenTimeouts | undefined {
    const ms =
      request && !connectionOf(request.init)?.fetch && connectionOf(this.#send.app.request.init)?.timeoutMs?.();
    return ms ? { headersMs: ms, contentMs: ms } : undefined;
  }

  /** The client's own timeout where it is known. If not, a target's headers may take a few times as long as its last. */
  #unseenTimeouts(target: Target): UnseenTimeouts {
    const { ms } = this.#send.app.timeout;
    if (ms !== undefined) return { headersMs: Math.min(ms, UNKNOWN_TIMEOUT_MS), contentMs: ms };
    const lastMs = this.#previous?.target.key === target.key ? this.#previous.attempt.headersMs : undefined;
    if (lastMs === undefined) return { headersMs: UNKNOWN_TIMEOUT_MS, contentMs: UNKNOWN_TIMEOUT_MS };
    const headersMs = Math.max(LEAST_HEADERS_MS, lastMs * HEADERS_SLOWDOWN);
    return { headersMs, contentMs: headersMs + LEAST_CONTENT_MS };
  }
}
