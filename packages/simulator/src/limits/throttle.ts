import type { SimulatedFormat } from '../formats/format.ts';
import type { Reply } from '../reply.ts';
import { duration, type Style, type Unit } from './styles.ts';

/** Why a request is turned away. `waitMs` is missing where no wait is known to help. */
export interface Throttle {
  unit: Unit | 'concurrency';
  message: string;
  waitMs?: number;
}

/** The format's own 429. `wait` says how it names its wait, if it does. */
export function throttleReply(throttle: Throttle, format: SimulatedFormat, wait: Style['wait']): Reply {
  const waitMs = wait && throttle.waitMs;
  const inMessage = waitMs && format.api !== 'anthropic' ? ` Please try again in ${duration(waitMs)}.` : '';
  const { status, body } = format.error('rate_limited', {
    message: throttle.message + inMessage,
    retryAfterMs: waitMs,
    limited: throttle.unit,
  });
  const headers: Record<string, string> = {};
  // Gemini names its wait in the body only.
  if (waitMs && format.api !== 'gemini') {
    headers['retry-after'] = String(Math.ceil(waitMs / 1000));
    if (wait === 'milliseconds') headers['retry-after-ms'] = String(waitMs);
  }
  return { status, body: JSON.stringify(body), headers };
}
