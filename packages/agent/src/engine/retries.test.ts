import { DEFAULT_TEXT } from '@faultscope/simulator';
import { describe, vi } from 'vitest';
import { askVercel, FORMATS, openai } from '../testing/clients.ts';
import { it, sleep, timeoutSignal, useFakeTime } from '../testing/fake-time.ts';
import { CHAT_BODY, observe, post, postChat, useAgent } from '../testing/harness.ts';

useFakeTime();

const run = useAgent();
const quick = { retry: { baseDelayMs: 5 } };
const CLIENTS = {
  openai: FORMATS['openai-chat'].ask,
  'openai responses': FORMATS['openai-responses'].ask,
  anthropic: FORMATS.anthropic.ask,
  genai: FORMATS.gemini.ask,
  ai: askVercel,
};

describe.each(Object.entries(CLIENTS))('%s on default settings', (name, ask) => {
  // The AI SDK does not mark its resends, so each of its two is a real request.
  const lasting = name === 'ai' ? 6 : 4;
  it.for([
    ['quota_exceeded', 1, 'permanent'],
    ['auth_error', 1, 'permanent'],
    ['provider_unavailable', lasting, 'attempts_spent'],
    ['network_error', lasting, 'attempts_spent'],
  ])('spends on a lasting %s %i requests', async ([fail, requests, why], { sim, expect }) => {
    sim.always({ fail });
    const { error, reports, report } = await observe('test', () => ask(sim));
    expect(error).toBeInstanceOf(Error);
    expect([sim.requests.length, reports.length, run.spansOf(sim).length]).toEqual([requests, 1, 1]);
    expect(report).toMatchObject({ outcome: 'failed', errorCategory: fail, retryCount: requests - 1 });
    expect(report.attempts.at(-1)).toMatchObject({ decision: 'stop', why });

    sim.always({});
    expect(await ask(sim)).toBe(DEFAULT_TEXT);
  });

  it('gets through 429, 429, 200', async ({ sim, expect }) => {
    sim.script({ fail: 'rate_limited' }, { fail: 'rate_limited' });
    const { value, report } = await observe('test', () => ask(sim));
    expect(value).toBe(DEFAULT_TEXT);
    expect(report).toMatchObject({ outcome: 'rescued', errorCategory: 'none', retryCount: 2 });
  });

  it('never cuts a named wait short', async ({ sim, expect }) => {
    sim.script({ fail: 'rate_limited', retryAfterMs: 2000 });
    await ask(sim);
    expect(sim.requests[1].at - sim.requests[0].at).toBeGreaterThanOrEqual(2000);
  });

  it('does not retry a declared tool-calling agent on a 429', async ({ sim, expect }) => {
    sim.always({ fail: 'rate_limited' });
    const { report } = await observe({ type: 'tool_calling_agent' }, () => ask(sim));
    expect([sim.requests.length, report.attempts[0].why]).toEqual([1, 'operation_type']);
  });
});

describe('the policy', () => {
  it('leaves a spent quota at 3 requests when the agent is off', async ({ sim, expect }) => {
    sim.always({ fail: 'quota_exceeded' });
    const { reports } = await observe({ mode: 'off' }, () => CLIENTS.openai(sim));
    expect([sim.requests.length, reports.length]).toEqual([3, 0]);
  });

  it('only records what it would do in observe mode', async ({ sim, expect }) => {
    sim.always({ fail: 'provider_unavailable' });
    const { value, report } = await observe({ mode: 'observe' }, () => postChat(sim));
    expect([value.status, value.headers.has('x-should-retry'), sim.requests.length]).toEqual([503, false, 1]);
    expect(report).toMatchObject({ mode: 'observe', retryCount: 0, attempts: [{ decision: 'retry' }] });
  });

  it("gives the app the provider's real error", async ({ sim, expect }) => {
    sim.always({ fail: 'quota_exceeded' });
    await expect(CLIENTS.openai(sim)).rejects.toMatchObject({
      status: 429,
      code: 'insufficient_quota',
      requestID: expect.stringMatching(/^req_/),
    });
    sim.always({ fail: 'network_error' });
    expect((await observe(quick, () => postChat(sim))).error).toMatchObject({
      name: 'TypeError',
      cause: { code: 'ECONNRESET' },
    });
  });

  it('serves 50 parallel calls that are each throttled once', async ({ sim, expect }) => {
    const seen = new Set();
    sim.always(({ body }) => (seen.has(body.user) || !seen.add(body.user) ? {} : { fail: 'rate_limited' }));
    const answers = await Promise.all(
      Array.from({ length: 50 }, (_, index) => CLIENTS.openai(sim, { user: `u${index}` })),
    );
    expect([new Set(answers), sim.requests.length]).toEqual([new Set([DEFAULT_TEXT]), 100]);
  });

  it('keeps an outage within the retry budget, per credential', async ({ sim, expect }) => {
    sim.always({ fail: 'provider_unavailable' });
    const { reports } = await observe(quick, () => Promise.all(Array.from({ length: 40 }, () => postChat(sim))));
    expect(sim.requests.length).toBe(40 * 2 + 10);
    expect(reports.filter((report) => report.attempts.at(-1).why === 'budget_spent').length).toBeGreaterThanOrEqual(35);
    const { report } = await observe(quick, () => postChat(sim, {}, { headers: { authorization: 'Bearer another' } }));
    expect(report.retryCount).toBe(3);
  });

  it("fails a strict call at once when the wait would pass the SDK's timeout", async ({ sim, expect }) => {
    sim.always({ fail: 'rate_limited', retryAfterMs: 30_000 });
    const { error, report } = await observe({ type: 'simple_completion' }, () =>
      openai(sim).chat.completions.create(CHAT_BODY, { timeout: 10_000 }),
    );
    expect([error.status, sim.requests.length, report.attempts[0].why]).toEqual([429, 1, 'deadline']);
  });
});

describe('side effects', () => {
  it.for([{ background: true }, { conversation: 'conv_1' }, { tools: [{ type: 'mcp', server_label: 'x' }] }])(
    'are inferred from %j',
    async (extra, { sim, expect }) => {
      sim.script({ fail: 'rate_limited' }, { fail: 'provider_unavailable' });
      const { report } = await observe(quick, () =>
        post(`${sim.url}/v1/responses`, { model: 'm', input: 'Hi', ...extra }),
      );
      expect(report.attempts.map(({ decision, why }) => why ?? decision)).toEqual(['retry', 'side_effects']);
    },
  );

  it('allow a retry of what was never sent, but not of a reset', async ({ sim, expect }) => {
    const closed = { url: 'http://nobody.localhost:9' };
    expect((await observe({ ...quick, sideEffects: true }, () => postChat(closed))).report.retryCount).toBe(3);
    sim.always({ fail: 'network_error' });
    await observe({ ...quick, sideEffects: true }, () => CLIENTS.openai(sim));
    expect(sim.requests.length).toBe(1);
  });

  it('are retried under an idempotency key, which is the same for one body only', async ({ sim, expect }) => {
    sim.script({ fail: 'provider_unavailable' });
    await observe({ ...quick, sideEffects: true, idempotencyKey: 'order-7' }, async () => [
      await postChat(sim),
      await postChat(sim, { user: 'b' }),
    ]);
    const [first, retry, next] = sim.requests.map(({ headers }) => headers['idempotency-key']);
    expect(first).toMatch(/^order-7-\w{32}$/);
    expect([retry === first, next === first]).toEqual([true, false]);
  });
});

describe('an abort', () => {
  it('ends an attempt, as cancelled', async ({ sim, expect }) => {
    sim.always({ hang: true });
    const controller = new AbortController();
    const result = observe('test', () => openai(sim).chat.completions.create(CHAT_BODY, { signal: controller.signal }));
    await sleep(300);
    controller.abort();
    const { error, report } = await result;
    expect([error.constructor.name, report.outcome, report.errorCategory, sim.requests.length]).toEqual([
      'APIUserAbortError',
      'cancelled',
      'none',
      1,
    ]);
  });

  it('ends a wait, as failed with the last failure, and says what limits such waits', async ({ sim, expect }) => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    sim.always({ fail: 'rate_limited', retryAfterMs: 59_000 });
    const controller = new AbortController();
    const { error, report } = await observe('test', async () => {
      const response = postChat(sim, {}, { signal: controller.signal });
      await sleep(300);
      controller.abort('enough');
      return response;
    });
    await sleep(60_000);
    expect(warn.mock.calls).toEqual([[expect.stringContaining('retry.maxWaitMs')]]);
    expect([error, report.outcome, report.errorCategory, sim.requests.length]).toEqual([
      'enough',
      'failed',
      'rate_limited',
      1,
    ]);
  });

  it('is a timeout when its reason says so', async ({ sim, expect }) => {
    sim.always({ hang: true });
    const { error, report } = await observe('test', () => postChat(sim, {}, { signal: timeoutSignal(100) }));
    expect([error.name, report.outcome, report.errorCategory, report.retryCount]).toEqual([
      'TimeoutError',
      'failed',
      'timeout',
      0,
    ]);
  });
});

it('retries a 4xx that the provider says to retry, as the SDK would', async ({ sim, expect }) => {
  sim.script({ status: 400, body: '{"error":{"message":"Not now."}}', headers: { 'x-should-retry': 'true' } });
  const { report } = await observe(quick, () => openai(sim).chat.completions.create(CHAT_BODY));
  expect([report.outcome, sim.requests.length]).toEqual(['rescued', 2]);
});
