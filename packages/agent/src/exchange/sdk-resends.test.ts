import { createServer } from 'node:http';
import { DEFAULT_TEXT } from '@faultscope/simulator';
import { ChatOpenAI } from '@langchain/openai';
import { expect, vi } from 'vitest';
import { askVercel, FORMATS, genai, KEY } from '../testing/clients.ts';
import { it, observe, postChat, QUICK, useAgent } from '../testing/harness.ts';

useAgent(QUICK);

it('answers the resends of identical parallel calls locally, one per failure', async ({ sim }) => {
  sim.always({ fail: 'quota_exceeded' });
  const { reports } = await observe('test', () => Promise.allSettled([askVercel(sim), askVercel(sim), askVercel(sim)]));
  expect([sim.requests.length, reports.length]).toEqual([3, 3]);
});

it('holds an SDK with a raised maxRetries to the same number of requests', async ({ sim }) => {
  sim.always({ fail: 'network_error' });
  const { reports } = await observe('test', () => FORMATS.anthropic.ask(sim, {}, { maxRetries: 3 }));
  expect([sim.requests.length, reports.length]).toEqual([4, 1]);
});

it("shows the app the provider's own wait on the failure that it finally gets", async ({ sim }) => {
  sim.always({ fail: 'rate_limited', retryAfterMs: 1500 });
  const { error } = await observe({ type: 'streaming_chat' }, () => askVercel(sim));
  expect([error.lastError.responseHeaders['retry-after-ms'], sim.requests.length]).toEqual(['1500', 1]);
});

it('never takes a plain fetch for a resend', async ({ sim }) => {
  sim.always({ fail: 'quota_exceeded' });
  for (let call = 0; call < 3; call++) await postChat(sim);
  expect(sim.requests.length).toBe(3);
});

it("owns the retries of genai's interactions, which arrive as a Request", async ({ onTestFinished }) => {
  let requests = 0;
  const server = createServer((_request, response) => {
    requests++;
    response.writeHead(503, { 'content-type': 'application/json' }).end('{"error":{"message":"down"}}');
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => server.close());
  const client = genai({ url: `http://127.0.0.1:${server.address().port}` });
  const { error, reports } = await observe('test', () => client.interactions.create({ model: 'm', input: 'Hi' }));
  expect([error.status, requests, reports.length]).toEqual([503, 4, 1]);
});

it('gives each of the resends of LangChain one attempt, and warns once', async ({ sim }) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  sim.script(...Array(5).fill({ fail: 'provider_unavailable' }));
  const model = new ChatOpenAI({ model: 'm', apiKey: KEY, configuration: { baseURL: `${sim.url}/v1` } });
  const { value, reports } = await observe('test', () => model.invoke('Hi'));
  expect(value.content).toBe(DEFAULT_TEXT);
  expect(reports.map((report) => report.attempts.length)).toEqual([4, 1, 1]);
  expect(warn.mock.calls).toEqual([[expect.stringContaining('maxRetries: 0')]]);
});
