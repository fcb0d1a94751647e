import { afterEach, expect, vi } from 'vitest';
import { register, withOperation } from './index.ts';
import { processState } from './process-state.ts';
import { openai } from './testing/clients.ts';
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
