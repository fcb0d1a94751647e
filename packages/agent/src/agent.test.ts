import { Simulator } from '@faultscope/simulator';
import { afterEach, expect, vi } from 'vitest';
import { processState } from './hosts/process-state.ts';
import { register, withOperation } from './index.ts';
import { openai } from './testing/clients.ts';
import { providerAt } from './testing/conversations.ts';
import { CHAT_BODY, it, observe, postChat, startAgent } from './testing/harness.ts';

afterEach(async () => {
  await processState.registration?.agent.shutdown();
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

it('covers a client that was built before register(), and wraps once however often it is called', async ({ sim }) => {
  const client = openai(sim);
  const wrapper = globalThis.fetch;
  const first = startAgent();
  const second = startAgent();
  expect(register()).toBe(first.agent);
  await client.chat.completions.create(CHAT_BODY);
  expect([globalThis.fetch === wrapper, first.spans.length, second.spans.length]).toEqual([true, 0, 1]);
});

it('warns once about a client that escapes, and covers it through agent.fetch', async ({ sim }) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { agent, spans } = startAgent();
  await openai(sim, { fetch: agent.fetch }).chat.completions.create(CHAT_BODY);
  expect([spans.length, warn.mock.calls]).toEqual([1, []]);
  const escaped = openai(sim, { fetch: processState.underlyingFetch });
  await escaped.chat.completions.create(CHAT_BODY);
  await escaped.chat.completions.create(CHAT_BODY);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('--import @faultscope/agent/register')]]);
});

it('is inert after shutdown', async ({ sim }) => {
  const { agent, spans } = startAgent();
  await agent.shutdown();
  sim.always({ fail: 'provider_unavailable' });
  await postChat(sim);
  expect([sim.requests.length, spans]).toEqual([1, []]);
});

it('lets FAULTSCOPE_MODE beat the code', async ({ sim }) => {
  vi.stubEnv('FAULTSCOPE_MODE', ' Observe ');
  startAgent({ mode: 'enforce' });
  expect((await observe({ mode: 'enforce' }, () => postChat(sim))).report.mode).toBe('observe');
});

it('layers withOperation over operations over defaults', async ({ sim }) => {
  startAgent({
    defaults: { account: 'a', retry: { baseDelayMs: 1, maxAttempts: 1 } },
    operations: { job: { retry: { maxAttempts: 2 } } },
  });
  sim.always({ fail: 'provider_unavailable' });
  const attempts = async (operation) => (await observe(operation, () => postChat(sim))).report.attempts.length;
  expect([
    await attempts('constructor'),
    await attempts('job'),
    await attempts({ name: 'job', retry: { maxAttempts: 3 } }),
  ]).toEqual([1, 2, 3]);
  const { report } = await observe({ account: 'tenant', byok: true }, () => withOperation('job', () => postChat(sim)));
  expect(report).toMatchObject({ operation: 'job', account: 'tenant', byok: true });
});

it('lists a report as its call starts, and calls onCall once even if that throws', async ({ sim }) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const onCall = vi.fn().mockRejectedValue(new Error('bug'));
  startAgent({ onCall });
  await withOperation('test', async ({ calls }) => {
    const response = postChat(sim);
    expect([calls.length, calls[0].outcome]).toEqual([1, undefined]);
    expect((await response).status).toBe(200);
    expect(onCall.mock.calls).toEqual([[await calls[0].done]]);
  });
  expect(warn).toHaveBeenCalledOnce();
});

it.for([
  [{ servicename: 'x' }, 'servicename: unknown option'],
  [{ mode: 'loud' }, 'mode: Invalid option'],
  [{ endpoint: 'localhost:4318' }, 'endpoint: expected an http(s) URL'],
  [{ operations: { chat: { retry: { maxAttempts: 0 } } } }, 'operations.chat.retry.maxAttempts: Too small'],
  [{ defaults: { retry: { on: ['nope'] } } }, 'defaults.retry.on.0'],
])('refuses %j, naming the path', ([options, message]) => {
  expect(() => register(options)).toThrow(message);
  expect(processState.registration).toBeUndefined();
});

it('keeps retrying, and reports, a call that began three configurations ago', async ({ sim }) => {
  const first = startAgent({ defaults: { retry: { baseDelayMs: 20 } } });
  sim.script({ fail: 'provider_unavailable' }, { fail: 'provider_unavailable' });
  const response = postChat(sim);
  for (let again = 0; again < 3; again++) startAgent();
  expect([(await response).status, first.spans.map((span) => span.attributes['llm.outcome'])]).toEqual([
    200,
    ['rescued'],
  ]);
});

it('remembers an open circuit across register()', async ({ sim, other }) => {
  const options = {
    providers: { a: providerAt('openai-chat', sim, 'a'), b: providerAt('openai-chat', other, 'b') },
    classes: { all: ['a/m', 'b/m'] },
    defaults: { fallback: 'all' },
  };
  sim.always({ fail: 'quota_exceeded' });
  for (let call = 0; call < 3; call++) {
    startAgent(options);
    await postChat(sim);
  }
  expect([sim.requests.length, other.requests.length]).toEqual([1, 3]);
});

it.for([[['setTimeout', 'clearTimeout']], [undefined]])("waits on an app's fake timers (%j)", async ([toFake]) => {
  const sim = new Simulator();
  vi.spyOn(processState, 'underlyingFetch').mockImplementation(sim.fetch);
  startAgent();
  sim.script({ fail: 'rate_limited', retryAfterMs: 50_000 });
  vi.useFakeTimers(toFake && { toFake });
  const response = postChat(sim);
  await vi.advanceTimersByTimeAsync(60_001).finally(() => vi.useRealTimers());
  expect((await response).status).toBe(200);
});

it('exports no message with errorMessages: false', async ({ sim }) => {
  const { spans } = startAgent({ errorMessages: false });
  sim.always({ fail: 'quota_exceeded' });
  await postChat(sim);
  expect(spans[0].attributes['llm.error_category']).toBe('quota_exceeded');
  expect(JSON.stringify([spans[0].attributes, spans[0].status])).not.toMatch(/message|exceeded your/);
});
