// How each client library retries above fetch, so that its resends can be told from new calls.
import { asObject, headerWaitMs, isRetriedBySdks } from '@faultscope/core';
import type { LlmRequest } from '../intercept/llm-request.ts';

/** When, after a failure is delivered, a request with the same bytes and credential is that failure's resend. */
export interface ResendWindow {
  fromMs: number;
  toMs: number;
  /** The `x-stainless-retry-count` that it must carry. */
  marker?: number;
  /** A `retry-after-ms` that cuts the SDK's sleep short, as its resend will only be answered locally. */
  hurryMs?: number;
}

/** Long enough to tell a resend from an app that calls again straight away. */
const HURRY_MS = 20;
const SLACK_MS = 60;
const SDK_TIMER = /[\\/](openai|@anthropic-ai|@google)[\\/].*\n\s*at listOnTimeout/;

export function retryMarker(request: LlmRequest): number | undefined {
  const marker = request.headers.get('x-stainless-retry-count');
  return marker === null ? undefined : Number(marker);
}

export function isLangChain(request: LlmRequest): boolean {
  return /langchain/i.test(request.headers.get('user-agent') ?? '');
}

/** The OpenAI and Anthropic SDKs resend after anything that fetch throws, within 8 s. */
export function markedWindow(request: LlmRequest): ResendWindow | undefined {
  const marker = retryMarker(request);
  if (marker === undefined || isLangChain(request)) return undefined;
  return { fromMs: 0, toMs: Math.min(500 * 2 ** marker, 8000) + 500, marker: marker + 1 };
}

function backoffWindow(
  response: Response | undefined,
  resends: number,
  sdk: { retries: number; backoffMs: number; jitter: number },
): ResendWindow {
  // The last failure that the SDK's defaults allow is the one the app sees, so it keeps its real headers.
  if (response && resends < sdk.retries) return { fromMs: HURRY_MS - 2, toMs: HURRY_MS + SLACK_MS, hurryMs: HURRY_MS };
  const named = response && headerWaitMs(Object.fromEntries(response.headers), Date.now());
  const dueMs = named && named < 60_000 ? named : sdk.backoffMs;
  return { fromMs: dueMs * (1 - sdk.jitter) - 2, toMs: dueMs * 1.05 + SLACK_MS };
}

/** `response` is absent when fetch threw. `resends` counts those that this call has already had. */
export function resendWindow(
  request: LlmRequest,
  response: Response | undefined,
  resends: number,
): ResendWindow | undefined {
  const status = response?.status ?? 500;
  if (!isRetriedBySdks(status)) return undefined;
  const agent = request.headers.get('user-agent') ?? '';
  if (isLangChain(request)) return { fromMs: 1000 * 2 ** resends - 2, toMs: 2000 * 2 ** resends + 500 };
  if (/(^| )ai(-sdk)?\//.test(agent))
    return backoffWindow(response, resends, { retries: 2, backoffMs: 2000 * 2 ** resends, jitter: 0 });
  if (/genai/.test(agent) && request.url.pathname.endsWith('/interactions')) {
    return backoffWindow(response, resends, {
      retries: 4,
      backoffMs: Math.min(500 * 2 ** resends, 8000),
      jitter: 0.25,
    });
  }
  // With a response, `x-should-retry: false` is enough.
  return response ? undefined : markedWindow(request);
}

/** The timeout that the SDK announces in a header. */
export function announcedTimeoutMs(request: LlmRequest): number {
  const seconds = request.headers.get('x-stainless-timeout') ?? request.headers.get('x-server-timeout');
  // Whole seconds, rounded down: 0 stands for anything under one.
  return seconds === null || !(Number(seconds) >= 0) ? Number.POSITIVE_INFINITY : Math.max(1, Number(seconds)) * 1000;
}

/** SDKs abort on their timeout just as they do for the user, but the reason's stack shows whose timer it was. */
export function isTimeoutAbort(reason: unknown): boolean {
  const { name, stack } = asObject(reason);
  return name === 'TimeoutError' || SDK_TIMER.test(String(stack));
}
