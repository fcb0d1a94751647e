import type { LlmRequest } from '../model/request.ts';
import { stainlessRetryCount } from './clients.ts';

/** What is known of the timeout that a client puts on one send. */
export interface ClientTimeout {
  /** Undefined where the client does not say. */
  readonly ms: number | undefined;
  /** Whether an abort this long after the send is likely to be that timeout, and not the user. */
  firesAfter(elapsedMs: number): boolean;
}

/** The client starts its timer a little before we see the request, and a busy event loop fires it late. */
const EARLY_MS = 15;
const LATE_MS = 50;

const NONE: ClientTimeout = { ms: undefined, firesAfter: () => false };

/** OpenAI's SDK announces a request's own timeout, but not the client's. People set those in whole seconds. */
const UNANNOUNCED: ClientTimeout = {
  ms: undefined,
  firesAfter: (elapsedMs) => elapsedMs > 1000 - EARLY_MS && (elapsedMs + EARLY_MS) % 1000 < EARLY_MS + LATE_MS,
};

function between(ms: number, fromMs: number, toMs: number): ClientTimeout {
  return { ms, firesAfter: (elapsedMs) => elapsedMs >= fromMs - EARLY_MS && elapsedMs <= toMs + LATE_MS };
}

/** `measuredMs` is how long an earlier send of this call lasted before the client gave up on it. */
export function clientTimeoutOf(request: LlmRequest, measuredMs?: number): ClientTimeout {
  if (measuredMs !== undefined) return between(measuredMs, measuredMs * 0.9, Number.POSITIVE_INFINITY);
  // Both are in whole seconds: the first rounded down, so that 0 stands for anything under one, and the second up.
  const floor = Number(request.headers.get('x-stainless-timeout') ?? Number.NaN) * 1000;
  if (floor >= 0) return between(Math.max(floor, 1000), floor, floor + 1000);
  const ceiling = Number(request.headers.get('x-server-timeout') ?? Number.NaN) * 1000;
  if (ceiling > 0) return between(ceiling, ceiling - 1000, ceiling + 1000);
  return stainlessRetryCount(request) === undefined ? NONE : UNANNOUNCED;
}
