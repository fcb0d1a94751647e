import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Simulator } from '../simulator.ts';

const NOW = Date.UTC(2030, 0, 1);
let sim = new Simulator();
beforeEach(() => {
  vi.useFakeTimers({ now: NOW });
  sim = new Simulator();
});
afterEach(() => vi.useRealTimers());

const messages = [{ role: 'user', content: 'Hello' }];
const post = (path, body, headers) =>
  sim.fetch(sim.url + path, { method: 'POST', body: JSON.stringify(body), headers });
const chat = (fields = {}, key = 'a') =>
  post('/v1/chat/completions', { model: 'm', messages, ...fields }, { authorization: `Bearer ${key}` });
const served = async (count) =>
  (await Promise.all(Array.from({ length: count }, () => chat()))).filter(({ ok }) => ok).length;
const limitHeaders = ({ headers }) => Object.fromEntries([...headers].filter(([name]) => /limit|retry/.test(name)));

it('refills a bucket evenly, up to its limit', async () => {
  sim.limit({ requests: { limit: 10, windowMs: 1000, startWith: 2 } });
  expect(await served(20)).toBe(2);
  vi.advanceTimersByTime(300);
  expect(await served(20)).toBe(3);
  vi.advanceTimersByTime(60_000);
  expect(await served(20)).toBe(10);
});

it('refills a fixed window when it ends', async () => {
  sim.limit({ requests: { limit: 3, windowMs: 1000 }, algorithm: 'fixed-window' });
  expect(await served(5)).toBe(3);
  vi.advanceTimersByTime(999);
  expect((await chat()).headers.get('retry-after-ms')).toBe('1');
  vi.advanceTimersByTime(1);
  expect(await served(5)).toBe(3);
});

it('keeps limits per credential and model, and throttles without using the script', async () => {
  sim.limit({ requests: { limit: 1 } });
  sim.script({}, { fail: 'auth_error' });
  const responses = [await chat(), await chat(), await chat({}, 'b'), await chat({ model: 'other' })];
  expect(responses.map(({ status }) => status)).toEqual([200, 429, 401, 200]);
  expect(sim.requests.map(({ throttled }) => throttled)).toEqual([undefined, true, undefined, undefined]);
});

it('limits open requests, and says so', async () => {
  sim.limit({ concurrency: 1 });
  sim.script({ delayMs: 200 });
  const first = chat();
  await vi.advanceTimersByTimeAsync(100);
  expect((await (await chat()).json()).error.message).toContain('concurrent');
  await vi.advanceTimersByTimeAsync(100);
  expect([(await first).status, (await chat()).status]).toEqual([200, 200]);
});

it.each([
  ['openai', 'x-ratelimit-remaining-tokens', '7000'],
  ['azure', 'x-ratelimit-remaining-tokens', '6980'],
  ['anthropic', 'anthropic-ratelimit-tokens-remaining', '8000'],
])('counts tokens as %s does', async (headers, name, remaining) => {
  sim.limit({ tokens: { limit: 10_000 }, headers });
  sim.always({ text: 'word'.repeat(2000) });
  expect((await chat({ max_tokens: 3000 })).headers.get(name)).toBe(remaining);
});

it('names no wait for a request that can never fit', async () => {
  sim.limit({ tokens: { limit: 100 } });
  const response = await chat({ max_tokens: 101 });
  expect(response.headers.has('retry-after')).toBe(false);
  expect((await response.json()).error).toMatchObject({ type: 'tokens', message: expect.stringMatching(/too large/) });
});

const trio = (pattern, limit, reset) => ({
  [pattern.replace('*', 'limit')]: limit,
  [pattern.replace('*', 'remaining')]: '0',
  ...(reset && { [pattern.replace('*', 'reset')]: reset }),
});
const bothWaits = { 'retry-after': '1', 'retry-after-ms': '500' };
it.each([
  ['openai', { ...trio('x-ratelimit-*-requests', '120', '1m0s'), ...bothWaits }],
  ['azure', { ...trio('x-ratelimit-*-requests', '120', '60'), ...bothWaits }],
  ['anthropic', { ...trio('anthropic-ratelimit-requests-*', '120', '2030-01-01T00:01:00Z'), 'retry-after': '1' }],
  ['groq', { 'retry-after': '1' }],
  ['cerebras', trio('x-ratelimit-*-requests-minute', '120', '60')],
  ['together', trio('x-ratelimit-*', '2', '1')],
  ['openrouter', trio('x-ratelimit-*', '120', String(NOW + 500))],
  ['mistral', trio('x-ratelimit-*-req-minute', '120')],
  ['none', {}],
])('throttles with the headers of %s', async (headers, expected) => {
  sim.limit({ requests: { limit: 120, startWith: 0 }, headers });
  expect(limitHeaders(await chat())).toEqual(expected);
});

it.each([{ headers: 'none' }, { retryAfter: false }])('names no wait with %o', async (options) => {
  sim.limit({ requests: { limit: 1, startWith: 0 }, ...options });
  const response = await chat();
  expect(response.headers.has('retry-after')).toBe(false);
  expect(await response.text()).not.toContain('try again');
});

it("throttles in the request's own format", async () => {
  sim.limit({ requests: { limit: 120, startWith: 0 } });
  const headers = { 'x-api-key': 'a', 'anthropic-version': '2023-06-01' };
  const anthropic = await post('/v1/messages', { model: 'm', max_tokens: 9, messages }, headers);
  expect(anthropic.headers.get('anthropic-ratelimit-requests-limit')).toBe('120');
  expect((await anthropic.json()).error.type).toBe('rate_limit_error');
  const gemini = await post('/v1beta/models/m:generateContent', { contents: [{ parts: [{ text: 'Hello' }] }] });
  expect(limitHeaders(gemini)).toEqual({});
  expect((await gemini.json()).error.details[1].retryDelay).toBe('0.5s');
});

it('has an outage for just the time given', async () => {
  sim.outage({ afterMs: 1000, forMs: 1000 });
  const statuses = [];
  for (const step of [999, 1, 999, 1]) {
    vi.advanceTimersByTime(step);
    statuses.push((await chat()).status);
  }
  expect(statuses).toEqual([200, 503, 503, 200]);
});

it('takes limits and outages over HTTP', async () => {
  await post('/simulator/script', { limit: { requests: { limit: 1 } }, outage: { forMs: 1000 } });
  expect((await chat()).status).toBe(503);
  await post('/simulator/script', { outage: null });
  expect(await served(3)).toBe(1);
  await post('/simulator/script', { limit: {} });
  expect(await served(3)).toBe(3);
});

it('names the mistake in a limit or an outage', () => {
  expect(() => sim.limit({ requests: { limit: 1, startWith: 2 } })).toThrow('requests.startWith');
  expect(() => sim.outage({ forMs: -1 })).toThrow('forMs');
});
