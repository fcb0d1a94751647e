// The same app against the same faults, without the agent and with a default register().
import { DEFAULT_TEXT } from '@faultscope/simulator';
import * as fc from 'fast-check';
import { expect, vi } from 'vitest';
import { askVercel, streamed } from '../testing/clients.ts';
import { fakeSimulator, it, seedRandom, sleep, useFakeTime } from '../testing/fake-time.ts';
import { observe, useAgent } from '../testing/harness.ts';
import { RETRYING_CLIENTS } from '../testing/retrying-clients.ts';

useFakeTime();
useAgent();
vi.spyOn(console, 'warn').mockImplementation(() => {});
const DOWN = { fail: 'provider_unavailable' };

/** Each call meets these faults in turn, and is then answered. */
const failsFirst = (faults, healthy = {}) => {
  const seen = new Map();
  return ({ url }) => {
    seen.set(url, (seen.get(url) ?? 0) + 1);
    return faults[seen.get(url) - 1] ?? healthy;
  };
};

const outage = (milliseconds, fault = DOWN, healthy = {}) => {
  const endsAt = Date.now() + milliseconds;
  return () => (Date.now() < endsAt ? fault : healthy);
};

/** Runs calls in parallel, each under a path of its own so that the provider can tell them apart. */
async function drill(mode, responder, count, ask) {
  const sim = fakeSimulator();
  sim.always(responder());
  const { value, reports } = await observe({ mode }, () =>
    Promise.allSettled(Array.from({ length: count }, (_, index) => ask({ url: `${sim.url}/${index}` }))),
  );
  return { served: value.filter((each) => each.value === DEFAULT_TEXT).length, requests: sim.requests.length, reports };
}

it.for([
  ['100 parallel calls, each failing twice with 503', 'openai', {}, 100, () => failsFirst([DOWN, DOWN])],
  ['two 504s', 'openai', {}, 5, () => failsFirst([{ fail: 'timeout' }, { fail: 'timeout' }])],
  [
    "two hangs past OpenAI's timeout",
    'openai',
    { timeout: 1000 },
    5,
    () => failsFirst([{ hang: true }, { hang: true }]),
  ],
  ["two hangs past Anthropic's", 'anthropic', { timeout: 1000 }, 5, () => failsFirst([{ hang: true }, { hang: true }])],
  ['a 5 s outage', 'ai', {}, 30, () => outage(5000)],
  [
    'a slow body that breaks, then 503s',
    'ai',
    {},
    5,
    () => {
      const later = outage(5000);
      return (_request, index) => (index < 5 ? { firstContentDelayMs: 300, interrupt: 'cut' } : later());
    },
  ],
  [
    'two waits that each outlast the timeout',
    'openai',
    { timeout: 2000 },
    1,
    () => outage(7900, { fail: 'rate_limited', retryAfterMs: 4000 }),
  ],
  [
    'one such wait',
    'openai',
    { timeout: 2000, maxRetries: 1 },
    1,
    () => outage(2900, { fail: 'rate_limited', retryAfterMs: 3000 }),
  ],
  ['a 10 s outage', 'openai', { maxRetries: 8 }, 20, () => outage(10_000)],
  [
    'a wait longer than the timeout',
    'openai',
    { timeout: 2000 },
    5,
    () => outage(9000, { fail: 'rate_limited', retryAfterMs: 9000 }),
  ],
])('serves every call through %s, as %s with %j does alone', async ([, client, options, count, responder]) => {
  const ask = (sim) => RETRYING_CLIENTS[client].ask(sim, options);
  expect((await drill('off', responder, count, ask)).served).toBe(count);
  const { served, reports } = await drill('enforce', responder, count, ask);
  expect([served, reports.length]).toEqual([count, count]);
});

it.for([
  ['openai-chat', { hang: true }],
  ['anthropic', { hang: true }],
  ['anthropic', { interrupt: 'stall' }],
  ['anthropic', { fail: 'model_overloaded', retryAfterMs: 30_000 }],
])("holds %s's timeout over a retry behind open headers that meets %j", async ([api, second], { sim }) => {
  sim.script({ fail: 'model_overloaded', inside200: true });
  sim.always(second);
  const { error, report } = await observe({}, () => streamed(api, sim, { options: { timeout: 2000 } }));
  expect([error.message, report.errorCategory]).toEqual([expect.stringMatching(/overloaded/i), 'model_overloaded']);
  expect([report.latencyMs < 2800, sim.requests.map((request) => request.open)]).toEqual([true, [false, false]]);
});

it.for([30, 2000])('serves the same call made again %i ms after a 503', async (gap, { sim }) => {
  sim.always(DOWN);
  await askVercel(sim, { maxRetries: 0 }).catch(() => sleep(gap));
  sim.always({});
  expect(await askVercel(sim, { maxRetries: 0 })).toBe(DEFAULT_TEXT);
});

it.for([{}, { type: 'streaming_chat' }])("shows the app the provider's own wait under %j", async (policy, { sim }) => {
  sim.always({ fail: 'rate_limited', headers: { 'retry-after-ms': '70000' } });
  const { error } = await observe(policy, () => askVercel(sim, { maxRetries: 0 }));
  expect(error.responseHeaders['retry-after-ms']).toBe('70000');
});

it('serves whatever is served alone, in at most three more requests', { timeout: 120_000 }, async () => {
  const fault = fc.constantFrom(
    DOWN,
    { fail: 'model_overloaded' },
    { fail: 'timeout' },
    { fail: 'network_error' },
    { fail: 'rate_limited' },
    { fail: 'rate_limited', retryAfterMs: 1000 },
    { fail: 'provider_unavailable', retryAfterMs: 4000 },
    { fail: 'provider_unavailable', delayMs: 1200 },
    { hang: true },
    { firstContentDelayMs: 300, interrupt: 'cut' },
  );
  const scenario = fc.record({
    name: fc.constantFrom(...Object.keys(RETRYING_CLIENTS)),
    maxRetries: fc.constantFrom(undefined, 0, 1, 3, 8),
    timeout: fc.constantFrom(undefined, 2000, 3500, 20_000),
    faults: fc.array(fault, { minLength: 1, maxLength: 9 }),
    /** If set, the first fault lasts this long in place of the list. */
    outageMs: fc.option(fc.integer({ min: 100, max: 40_000 }), { freq: 2 }),
    answerMs: fc.constantFrom(0, 200, 1700),
    calls: fc.constantFrom(1, 1, 1, 12),
    seed: fc.nat(1e6),
  });
  const property = fc.asyncProperty(
    scenario,
    async ({ name, maxRetries, timeout, outageMs, calls, seed, ...drawn }) => {
      const client = RETRYING_CLIENTS[name];
      const hasTimeout = timeout && /openai|anthropic/.test(name);
      // Without a timeout a hang never ends, with the agent or without.
      const faults = drawn.faults.map((each) => (each.hang && !hasTimeout ? DOWN : each));
      const healthy = { delayMs: drawn.answerMs };
      const responder = () => (outageMs ? outage(outageMs, faults[0], healthy) : failsFirst(faults, healthy));
      const ask = (sim) => client.ask(sim, { maxRetries, timeout });
      // Both runs get the same jitter, so that luck decides nothing.
      seedRandom(seed);
      const draw = Math.random();
      Math.random = () => draw;
      const alone = await drill('off', responder, calls, ask);
      const withAgent = await drill('enforce', responder, calls, ask);

      const sends = (maxRetries ?? client.retries) + 1;
      const memoryIsUsed = client.marks && !hasTimeout && !faults.some(({ retryAfterMs }) => retryAfterMs > 1000);
      expect(withAgent.served).toBeGreaterThanOrEqual(alone.served);
      expect(withAgent.requests).toBeLessThanOrEqual(calls * (memoryIsUsed ? Math.max(4, sends) : sends + 3));
      expect(withAgent.reports.length).toBe(calls);
    },
  );
  await fc.assert(property, { seed: 10, numRuns: Number(process.env.FAULTSCOPE_PROPERTY_RUNS ?? 300) });
});
