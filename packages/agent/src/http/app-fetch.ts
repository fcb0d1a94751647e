import { asObject } from '@faultscope/core';
import type { ClientTimeout } from '../clients/client-timeout.ts';
import type { Caller } from '../engine/transport.ts';
import type { Clock } from '../model/clock.ts';
import type { LlmRequest } from '../model/request.ts';
import { type HeaderChanges, relayedResponse } from './relayed-response.ts';
import { ResponseBody } from './response-body.ts';
import type { UpstreamBody } from './upstream-body.ts';

export interface Departure {
  at: number;
  reason: unknown;
  /** An abort through the signal, as opposed to a cancelled body. */
  aborted: boolean;
  timedOut: boolean;
}

/** As fetch itself does: a response that is collected with its body untouched gives up its connection. */
const forgottenBodies = new FinalizationRegistry<WeakRef<ReadableStream>>((reference) => {
  const stream = reference.deref();
  if (stream && !stream.locked) stream.cancel().catch(() => {});
});

function watchIfUnread(response: Response, stream: ReadableStream): void {
  if (!stream.locked) forgottenBodies.register(response, new WeakRef(stream));
}

/** The app's side of one fetch: the promise that it awaits, the body that it reads, and the ways that it can leave. */
export class AppFetch implements Caller {
  readonly request: LlmRequest;
  readonly timeout: ClientTimeout;
  readonly startedAt: number;
  /** Set once the app has its headers while the answer is still arriving. */
  body: ResponseBody | undefined;
  left: Departure | undefined;
  readonly #clock: Clock;
  readonly #onUnread: () => void;
  #interrupt: (() => void) | undefined;
  /** Dropped once used: through it we would keep the Response from ever being collected. */
  #pending: PromiseWithResolvers<Response> | undefined;

  constructor(
    request: LlmRequest,
    pending: PromiseWithResolvers<Response>,
    { clock, timeout, call }: { clock: Clock; timeout: ClientTimeout; call: { closeReport(): void } },
  ) {
    this.request = request;
    this.timeout = timeout;
    this.startedAt = clock.now();
    this.#clock = clock;
    this.#onUnread = () => call.closeReport();
    this.#pending = pending;
    if (request.signal?.aborted) this.#onAbort();
    else request.signal?.addEventListener('abort', this.#onAbort, { once: true });
  }

  get leftAt(): number | undefined {
    return this.left?.at;
  }

  /** A client stops its timer once it has the headers. From then on its timeout bounds each of our waits. */
  get deadline(): number {
    return (this.body ? this.#clock.now() : this.startedAt) + (this.timeout.ms ?? Number.POSITIVE_INFINITY);
  }

  /** The client has begun to read a stream, and will not send the request again whatever happens to that. */
  get isStreaming(): boolean {
    return this.request.streaming && this.body !== undefined;
  }

  onLeave(interrupt: () => void): void {
    this.#interrupt = interrupt;
    if (this.left) interrupt();
  }

  respond(response: Response): void {
    this.#pending?.resolve(response);
    this.#release();
  }

  /** Hands over the headers now, unless they have gone already. */
  open(source: Response, headers?: HeaderChanges): ResponseBody {
    if (this.body) return this.body;
    this.body = new ResponseBody(this.#clock, {
      cancelled: (reason) => this.#leave(reason, false),
      ended: () => this.#release(),
      unread: this.#onUnread,
    });
    const { stream } = this.body;
    const response = relayedResponse(source, stream, { 'content-length': null, ...headers });
    // Not at once: what is registered outlives the cheap collections, and most bodies have a reader by then.
    setImmediate(watchIfUnread, response, stream).unref();
    this.#pending?.resolve(response);
    this.#pending = undefined;
    if (this.left) this.body.abort(this.left.reason);
    return this.body;
  }

  /** Passes on what is left of `upstream`, then ends the app's body the way that that ended, or with `error`. */
  async finishFrom(upstream: UpstreamBody, error?: unknown): Promise<void> {
    const { body } = this;
    this.onLeave(upstream.cancel);
    await body?.readFrom(upstream, (chunk) => {
      body.write(chunk);
      return true;
    });
    if (upstream.broken) this.fail(upstream.broken.error);
    else if (error) this.fail(error);
    else body?.close();
  }

  fail(error: unknown): void {
    this.#pending?.reject(error);
    if (this.body) this.body.fail(error);
    else this.#release();
  }

  #release(): void {
    this.#pending = undefined;
    this.request.signal?.removeEventListener('abort', this.#onAbort);
  }

  readonly #onAbort = (): void => {
    const reason: unknown = this.request.signal?.reason;
    this.#pending?.reject(reason);
    this.body?.abort(reason);
    this.#leave(reason, true);
  };

  #leave(reason: unknown, aborted: boolean): void {
    const at = this.#clock.now();
    // SDKs abort on their timeout just as they do for the user, so only the moment tells the two apart.
    const timerFired = !this.isStreaming && this.timeout.firesAfter(at - this.startedAt);
    this.left ??= {
      at,
      reason,
      aborted,
      timedOut: aborted && (timerFired || asObject(reason).name === 'TimeoutError'),
    };
    this.#release();
    this.#interrupt?.();
  }
}
