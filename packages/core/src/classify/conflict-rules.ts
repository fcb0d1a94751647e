import type { LlmErrorCategory } from '../taxonomy.ts';
import { SHORT_WINDOW } from './message-rules.ts';
import { anyOf, type Rule, rule } from './rule.ts';

const SOON = anyOf(
  /slow down|temporarily (rate.?limited|throttled)/,
  /(try again|retry|wait) (shortly|in a (moment|minute|few (seconds|moments))|a (moment|few seconds))/,
);
const PASSING = /try again|\bretry\b|temporar|unavailable|\bloading\b|starting up|not ready|\bor upstream\b/;

const ALLOWANCE: readonly LlmErrorCategory[] = ['quota_exceeded', 'billing_error'];
const SETUP: readonly LlmErrorCategory[] = ['auth_error', 'billing_error', 'model_not_found', 'content_refused'];

/**
 * Signs that a failure will pass, each with the permanent verdicts that it overrules. Only a permanent verdict takes
 * retries from a client, so where the evidence conflicts the transient one is the safer mistake.
 */
export const CONFLICT_RULES: readonly (Rule & { overrules: readonly LlmErrorCategory[] })[] = [
  { ...rule('rate_limited', 'minute_limit', { status: [200, 403, 429], message: SHORT_WINDOW }), overrules: ALLOWANCE },
  { ...rule('rate_limited', 'rate_limit', { status: [429], message: SOON }), overrules: ALLOWANCE },
  // A throttle counts input tokens too.
  {
    ...rule('rate_limited', 'rate_limit', {
      status: [429],
      message: /limit|quota/,
      detail: ({ text }) => !/context|too (long|large)/.test(text),
    }),
    overrules: ['context_window_exceeded'],
  },
  // A gateway's 502 or 503 is about its own keys, routes and filters.
  { ...rule('provider_unavailable', 'server_error', { status: [502, 503] }), overrules: SETUP },
  {
    ...rule('provider_unavailable', 'server_error', { status: [500], message: PASSING }),
    overrules: [...SETUP, 'invalid_request', 'provider_unavailable'],
  },
];
