import { setImmediate } from 'node:timers/promises';
import { resolvePolicy } from '../config/resolve-policy.ts';
import { MINTED } from '../fallback/foreign-ids.ts';
import type { Scope } from '../operation.ts';
import type { Runtime } from '../runtime.ts';
import type { Endpoint } from './endpoints.ts';
import type { EarlySend, FetchInput } from './llm-request.ts';

/** Reading a request of this size would hold it up by over a tenth of a millisecond. */
const LARGE_CHARS = 100_000;

/** Whether a request is large, and nothing that the agent might learn from it could change how or whether it is first sent. */
export function maySendFirst(
  runtime: Runtime,
  scope: Scope | undefined,
  endpoint: Endpoint,
  init: RequestInit | undefined,
): boolean {
  if (typeof init?.body !== 'string' || init.body.length < LARGE_CHARS || !init.headers) return false;
  if (init.signal?.aborted || (endpoint.format.api === 'openai-responses' && init.body.includes(MINTED))) return false;
  const { targets, traceHttp, tracerProvider } = runtime.settings;
  if (targets.configured || traceHttp || tracerProvider || scope?.sharedAttempt || !runtime.ledger.isEmpty)
    return false;
  const { timeouts, idempotencyKey } = resolvePolicy(runtime.settings, scope, endpoint.operation);
  return !timeouts && !idempotencyKey;
}

/** Sends the request, and hands it to `next` once it is on its way. */
export async function sendFirst(
  runtime: Runtime,
  input: FetchInput,
  init: RequestInit | undefined,
  next: (input: FetchInput, init: RequestInit, sent: EarlySend) => Promise<Response>,
): Promise<Response> {
  // Copies, as the app may change its own objects meanwhile.
  const [address, copy] = [input instanceof URL ? input.href : input, { ...init, headers: new Headers(init?.headers) }];
  const sent = { at: performance.now(), response: runtime.send(undefined, input, copy) };
  sent.response.catch(() => {});
  await setImmediate();
  return next(address, copy, sent);
}
