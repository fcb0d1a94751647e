import { isTransientCategory, type LlmFailure } from '../taxonomy.ts';
import { GENERIC_CODE_RULES, SPECIFIC_CODE_RULES } from './code-rules.ts';
import { DETAIL_RULES } from './detail-rules.ts';
import { type ErrorResponse, readErrorEnvelope } from './error-envelope.ts';
import { MESSAGE_RULES } from './message-rules.ts';
import { namedWaitMs } from './named-wait.ts';
import { findRule, type Rule, rule } from './rule.ts';
import { STATUS_RULES } from './status-rules.ts';

/** The first match wins. */
export const RULES: readonly Rule[] = [
  ...DETAIL_RULES,
  ...SPECIFIC_CODE_RULES,
  ...MESSAGE_RULES,
  ...GENERIC_CODE_RULES,
  ...STATUS_RULES,
];

const UNKNOWN = rule('unknown', 'unrecognised', {});
const SPENT_FOR_HOURS = rule('quota_exceeded', 'long_wait', {});
const HOUR_MS = 3_600_000;
const ABOUT_A_MINUTE_MS = 90_000;

/** Classifies a response that is known to be an error, or an error object found inside a 200. */
export function classifyErrorResponse(response: ErrorResponse, now: number): LlmFailure {
  const envelope = readErrorEnvelope(response);
  const retryAfterMs = namedWaitMs(envelope, response.headers, now);
  const wait = retryAfterMs ?? 0;
  const matched = findRule(RULES, envelope) ?? UNKNOWN;
  const { category, reason, transient } =
    matched.category === 'rate_limited' && wait > HOUR_MS ? SPENT_FOR_HOURS : matched;
  return {
    category,
    reason,
    code: envelope.codes.find((code) => code !== String(envelope.status)) ?? envelope.codes[0] ?? null,
    message: [...new Set(envelope.messages)].slice(0, 2).join(': ') || `HTTP ${response.status}`,
    transient: (transient ?? isTransientCategory(category)) && wait <= ABOUT_A_MINUTE_MS,
    retryAfterMs,
  };
}
