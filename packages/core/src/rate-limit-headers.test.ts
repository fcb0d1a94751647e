import { expect, it } from 'vitest';
import { classifyErrorResponse } from './classify/classify-error-response.ts';
import { readRateLimits } from './rate-limit-headers.ts';

const NOW = Date.parse('2026-12-01T10:00:00Z');
const [MINUTE, DAY] = [60_000, 86_400_000];
const trio = (suffix, limit, remaining, reset) => ({
  [`x-ratelimit-limit${suffix}`]: String(limit),
  [`x-ratelimit-remaining${suffix}`]: String(remaining),
  ...(reset !== undefined && { [`x-ratelimit-reset${suffix}`]: String(reset) }),
});
const anthropic = (reset) => ({
  'anthropic-ratelimit-input-tokens-limit': '9000',
  'anthropic-ratelimit-input-tokens-remaining': '0',
  'anthropic-ratelimit-input-tokens-reset': reset,
});

it.each([
  ['openai', trio('-requests', 500, 499, '120ms'), ['requests', 500, 499, MINUTE, 120]],
  ['openai', trio('-project-tokens', 900, 1, '6m0s'), ['tokens', 900, 1, MINUTE, 360_000]],
  ['azure', trio('-tokens', 900, 1, 7), ['tokens', 900, 1, MINUTE, 7000]],
  ['groq', trio('-requests', 900, 1, '2m59.56s'), ['requests', 900, 1, DAY, 179_560]],
  ['cerebras', trio('-requests-day', 900, 1, 33.5), ['requests', 900, 1, DAY, 33_500]],
  ['together', { 'x-tokenlimit-limit': '9', 'x-tokenlimit-remaining': '2' }, ['tokens', 9, 2, 1000, undefined]],
  ['openrouter', trio('', 20, 0, NOW + 5000), ['requests', 20, 0, MINUTE, 5000]],
  ['sambanova', trio('-requests', 20, 0, NOW / 1000 + 9), ['requests', 20, 0, MINUTE, 9000]],
  ['mistral', trio('-tokens-month', 20, 3), ['tokens', 20, 3, 30 * DAY, undefined]],
  ['fireworks', trio('-tokens-generated', 20, 3), ['output_tokens', 20, 3, MINUTE, undefined]],
  ['anthropic', anthropic('2026-12-01T10:00:30Z'), ['input_tokens', 9000, 0, MINUTE, 30_000]],
  [
    'anthropic',
    { ...anthropic('2026-12-01T11:00:30Z'), date: 'Tue, 01 Dec 2026 11:00:00 GMT' },
    ['input_tokens', 9000, 0, MINUTE, 30_000],
  ],
  ['other', trio('-requests', 20, 99, 'soon'), ['requests', 20, 20, MINUTE, undefined]],
])('reads %s: %j', (provider, headers, expected) => {
  expect(readRateLimits(Object.entries(headers), provider, NOW).map(Object.values)).toEqual([expected]);
});

it.each([
  [-1, -1],
  [0, 0],
  [100, -1],
  ['many', 1],
  [100, ''],
])('ignores a limit of %j with %j left', (limit, remaining) => {
  expect(readRateLimits(Object.entries(trio('-tokens', limit, remaining, 0)), 'azure', NOW)).toEqual([]);
});

it.each([
  ['Together', 429, { 'x-ratelimit-reset': '2' }, {}, 2000],
  ['OpenRouter', 429, trio('', 20, 0, NOW + 5000), {}, 5000],
  ["OpenRouter's body", 429, {}, { metadata: { headers: { 'X-RateLimit-Reset': String(NOW + 7000) } } }, 7000],
  ['Cerebras', 429, { ...trio('-requests-day', 900, 5, 33_000), ...trio('-tokens-minute', 900, 10, 11.5) }, {}, 11_500],
  [
    "Cerebras's day",
    429,
    { ...trio('-requests-day', 900, 0, 33_000), ...trio('-tokens-minute', 900, 10, 11.5) },
    {},
    33_000_000,
  ],
  ['Cerebras, throttled by a limit that it does not report', 429, trio('-requests-day', 900, 5, 33_000), {}, null],
  ['OpenAI, whose reset is when it is full again', 429, trio('-requests', 500, 0, '1m0s'), {}, null],
  ['an outage', 503, { 'x-ratelimit-reset': '2' }, {}, null],
])('takes the reset of %s as a named wait', (_name, status, headers, fields, expected) => {
  const body = JSON.stringify({ error: { message: 'Not now', ...fields } });
  expect(classifyErrorResponse({ status, headers, body }, NOW).retryAfterMs).toBe(expected);
});
