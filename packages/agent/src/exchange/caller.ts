import type { LlmRequest } from '../intercept/llm-request.ts';
import { LightResponse } from './light-response.ts';
import { Outlet } from './outlet.ts';
import { relayedResponse } from './relayed-response.ts';
import { isTimeoutAbort, retryMarker } from './sdk-resends.ts';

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

/** The app's side of one fetch: the promise it awaits, the body it reads, and the ways it can leave. */
export class Caller {
  readonly signal: AbortSignal | undefined;
  readonly startedAt: number = performance.now();
  /** It is the OpenAI or Anthropic SDK. */
  readonly takesLightResponse: boolean;
  outlet: Outlet | undefined;
  left: Departure | undefined;
  /** Set by whatever is being waited for, so that leaving ends it at once. */
  interrupt: (() => void) | undefined;
  /** Dropped once used: through it we would keep the Response from ever being collected. */
  #pending: PromiseWithResolvers<Response> | undefined;

  constructor(request: LlmRequest, pending: PromiseWithResolvers<Response>) {
    this.signal = request.signal;
    this.takesLightResponse = retryMarker(request) !== undefined;
    this.#pending = pending;
    if (this.signal?.aborted) this.#onAbort();
    else this.signal?.addEventListener('abort', this.#onAbort, { once: true });
  }

  respond(response: Response): void {
    this.#pending?.resolve(response);
    this.#release();
  }

  /** Hands over the headers now, unless they have gone already. The body follows through the outlet. */
  open(source: Response, headers?: Record<string, string | null>): Outlet {
    if (this.outlet) return this.outlet;
    this.outlet = new Outlet(
      (reason) => this.#leave(reason, false),
      () => this.#release(),
    );
    const { stream } = this.outlet;
    const keepsItsHeaders = !headers && LightResponse.canStandFor(source) && !source.headers.has('content-length');
    const response =
      this.takesLightResponse && keepsItsHeaders
        ? new LightResponse(source, stream)
        : relayedResponse(source, stream, { ...headers, 'content-length': null });
    // Not at once: what is registered outlives the cheap collections, and most bodies have a reader by then.
    setImmediate(watchIfUnread, response, stream).unref();
    this.#pending?.resolve(response);
    this.#pending = undefined;
    return this.outlet;
  }

  close(): void {
    if (this.outlet) this.outlet.close();
    else this.#release();
  }

  fail(error: unknown): void {
    this.#pending?.reject(error);
    if (this.outlet) this.outlet.fail(error);
    else this.#release();
  }

  #release(): void {
    this.#pending = undefined;
    this.signal?.removeEventListener('abort', this.#onAbort);
  }

  readonly #onAbort = (): void => {
    const reason: unknown = this.signal?.reason;
    this.#pending?.reject(reason);
    this.outlet?.abort(reason);
    this.#leave(reason, true);
  };

  #leave(reason: unknown, aborted: boolean): void {
    // Judged now: fetch rewrites the stack of the reason that it rejects with.
    this.left ??= { at: performance.now(), reason, aborted, timedOut: aborted && isTimeoutAbort(reason) };
    this.#release();
    this.interrupt?.();
  }
}
