import { once } from 'node:events';
import { createServer } from 'node:http';
import OpenAI from 'openai';
import { beforeAll, expect } from 'vitest';
import { register } from '../index.ts';
import { it, observe, post, QUICK } from '../testing/harness.ts';

// The harness's tracer provider would rule an early send out, so spans go to a sink.
beforeAll(async () => {
  const sink = createServer((request, response) => request.resume().on('end', () => response.end()));
  await once(sink.listen(0, '127.0.0.1'), 'listening');
  const agent = register({ ...QUICK, endpoint: `http://127.0.0.1:${sink.address().port}` });
  return () => agent.shutdown().then(() => sink.close());
});

const messages = [{ role: 'user', content: 'A long prompt. '.repeat(10_000) }];
const ask = (sim, options) =>
  new OpenAI({ baseURL: `${sim.url}/v1`, apiKey: 'fake' }).chat.completions.create({ model: 'm', messages }, options);

it('sends a large request once, and retries it like any other', async ({ sim }) => {
  sim.script({ fail: 'network_error' });
  const { report } = await observe({}, () => ask(sim));
  expect([report.outcome, report.retryCount, sim.requests.map(({ body }) => body.messages)]).toEqual([
    'rescued',
    1,
    [messages, messages],
  ]);
});

it('sends a large request that turns out to be no LLM call once', async ({ sim }) => {
  const { reports } = await observe({}, () => post(`${sim.url}/v1/messages`, { sms: messages }));
  expect([reports, sim.requests.length]).toEqual([[], 1]);
});

it('gives a large request its idempotency key, and honours an abort just after the send', async ({ sim }) => {
  await observe({ idempotencyKey: 'order-1' }, () => ask(sim));
  expect(sim.requests[0].headers['idempotency-key']).toMatch(/^order-1-/);
  const leaving = new AbortController();
  const { error, reports } = await observe({}, () => {
    const pending = post(`${sim.url}/v1/chat/completions`, { model: 'm', messages }, { signal: leaving.signal });
    leaving.abort();
    return pending;
  });
  expect([error.name, reports]).toMatchObject(['AbortError', [{ outcome: 'cancelled' }]]);
});

it('keeps headers that can be read only once, and times the call from the send', async ({ sim }) => {
  const { report } = await observe({}, async () => {
    const headers = new Map([['authorization', 'Bearer once']]).entries();
    const pending = fetch(`${sim.url}/v1/chat/completions`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ model: 'm', messages }),
    });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
    return pending;
  });
  expect([sim.requests[0].headers.authorization, report.latencyMs >= 49]).toEqual(['Bearer once', true]);
});

// Last, as no request is sent early while a resend is expected.
it("answers the SDK's resends of a large request locally", async ({ sim }) => {
  sim.always({ fail: 'network_error' });
  const { reports } = await observe({}, () => ask(sim));
  expect([reports.length, sim.requests.length]).toEqual([1, 4]);
});
