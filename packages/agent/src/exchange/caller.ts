import { Outlet } from './outlet.ts';
import { relayedResponse } from './relayed-response.ts';
import { isTimeoutAbort } from './sdk-resends.ts';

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

/** The app's side of one fetch: the promise it awaits, the body it reads, and the ways it can leave. */
export class Caller {
  readonly signal: AbortSignal | undefined;
  readonly startedAt: number = performance.now();
  outlet: Outlet | undefined;
  left: Departure | undefined;
  /** Set by whatever is being waited for, so that leaving ends it at once. */
  interrupt: (() => void) | undefined;
  /** Dropped once used: through it we would keep the Response from ever being collected. */
  #pending: PromiseWithResolvers<Response> | undefined;

  constructor(signal: AbortSignal | undefined, pending: PromiseWithResolvers<Response>) {
    this.signal = signal;
    this.#pending = pending;
    signal?.addEventListener('abort', this.#onAbort, { once: true });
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
    const response = relayedResponse(source, this.outlet.stream, { ...headers, 'content-length': null });
    forgottenBodies.register(response, new WeakRef(this.outlet.stream));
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
