import { hash } from 'node:crypto';
import type { LlmRequest } from '../intercept/llm-request.ts';
import { type ResendWindow, retryMarker } from './sdk-resends.ts';

/** What to do with a resend. Undefined lets it through as a call of its own. */
type OnResend = (resend: LlmRequest) => Promise<Response> | undefined;

interface Expected {
  digest: string;
  notBefore: number;
  marker: number | undefined;
  onResend: OnResend;
  expire: () => void;
  timer: NodeJS.Timeout;
}

const MAX_EXPECTED = 10_000;

// The length stands in for the body, so that a call hashes nothing unless a lookalike has just failed.
const keyOf = (request: LlmRequest): string => `${request.text.length} ${request.credential} ${request.url.href}`;

/** The resends that SDKs are about to make: one for each failure delivered. */
export class ResendLedger {
  readonly #expected = new Map<string, Set<Expected>>();
  #count = 0;

  get isEmpty(): boolean {
    return this.#count === 0;
  }

  expect(request: LlmRequest, window: ResendWindow, onResend: OnResend, onExpired?: () => void): void {
    if (this.#count >= MAX_EXPECTED) {
      onExpired?.();
      return;
    }
    const key = keyOf(request);
    const expire = (): void => {
      this.#remove(key, entry);
      onExpired?.();
    };
    // Closed by a timer, not by the clock: when the event loop lags, the SDK's earlier timer still fires first.
    const timer = setTimeout(expire, window.toMs).unref();
    const entry: Expected = {
      digest: hash('sha256', request.text),
      notBefore: performance.now() + window.fromMs,
      marker: window.marker,
      onResend,
      expire,
      timer,
    };
    this.#expected.set(key, (this.#expected.get(key) ?? new Set()).add(entry));
    this.#count++;
  }

  /** Takes the entry that this request is the resend of, if there is one. */
  claim(request: LlmRequest): OnResend | undefined {
    if (this.isEmpty || request.sent) return undefined;
    const key = keyOf(request);
    const entries = this.#expected.get(key);
    if (!entries) return undefined;
    const digest = hash('sha256', request.text);
    const marker = retryMarker(request) || undefined;
    const now = performance.now();
    for (const entry of entries) {
      if (entry.digest !== digest || entry.marker !== marker || now < entry.notBefore) continue;
      this.#remove(key, entry);
      return entry.onResend;
    }
    return undefined;
  }

  clear(): void {
    for (const entries of [...this.#expected.values()]) for (const entry of [...entries]) entry.expire();
  }

  #remove(key: string, entry: Expected): void {
    const entries = this.#expected.get(key);
    clearTimeout(entry.timer);
    if (entries?.delete(entry)) this.#count--;
    if (entries?.size === 0) this.#expected.delete(key);
  }
}
