// That the real SDKs can read its answers is shown by the agent's tests.
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Simulator } from './simulator.ts';

let sim = {};
beforeAll(async () => {
  sim = await Simulator.start();
});
afterAll(() => sim.close());

const post = (path, body) =>
  fetch(sim.url + path, { method: 'POST', body: JSON.stringify(body), headers: { authorization: 'Bearer secret' } });
const messages = [{ role: 'user', content: 'Hello' }];
const chat = (fields) => post('/any/prefix/chat/completions/?key=secret', { model: 'm', messages, ...fields });

it('plays a script given over HTTP, then its standing reply, and lists the requests without their keys', async () => {
  await post('/simulator/script', { next: [{ fail: 'auth_error' }], always: { fail: 'quota_exceeded' } });
  expect([(await chat()).status, (await chat()).status, (await chat()).status]).toEqual([401, 429, 429]);
  const { requests } = await (await fetch(`${sim.url}/simulator/requests`)).json();
  expect(requests).toMatchObject(Array(3).fill({ api: 'openai-chat', model: 'm' }));
  expect(JSON.stringify(requests)).not.toContain('secret');
});

it('names the mistake in a script', async () => {
  const response = await post('/simulator/script', { next: [{ fail: 'everything' }] });
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining('next[0].fail'),
  ]);
});

it('ends a stream politely without its terminal event, or resets it', async () => {
  sim.script({ interrupt: 'close', afterChunks: 2 }, { interrupt: 'cut', afterChunks: 2 });
  expect(await (await chat({ stream: true })).text()).toMatch(/^(?!.*DONE).*"content":"This/s);
  await expect(chat({ stream: true }).then((response) => response.text())).rejects.toThrow();
});

it('refuses what the provider would, whatever the script', async () => {
  sim.always({});
  expect((await post('/v1/messages', { model: 'm', messages })).status).toBe(400);
  expect(sim.requests.at(-1).refusal).toBeTypeOf('string');
});

it('gives each simulator an address of its own, also after the earlier ones have closed', async () => {
  const urls = new Set();
  for (let count = 0; count < 600; count++) {
    const started = await Simulator.start();
    urls.add(started.url);
    await started.close();
  }
  expect(urls.size).toBe(600);
});
