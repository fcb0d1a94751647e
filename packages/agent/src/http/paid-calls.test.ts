import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import OpenAI, { toFile, toStreamingFile } from 'openai';
import { afterAll, expect, it } from 'vitest';
import { observe, post, QUICK, useAgent } from '../testing/harness.ts';

useAgent({ ...QUICK, rules: [{ message: /Ovens are cold/, category: 'model_overloaded', reason: 'cold' }] });

const AUDIO = Buffer.from([0, 255, 254, 128, 13, 10]);
const json = (status, body) => (response) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const throttled = json(429, { error: { message: 'Rate limit reached' } });
const reset = (response) => response.destroy();

// Closed at the end, or a later test could get the same port, and with it this one's circuit.
const servers = [];
afterAll(() => {
  for (const server of servers) server.close().closeAllConnections();
});

async function provider(...replies) {
  const bodies = [];
  const server = createServer(async (request, response) => {
    bodies.push(await buffer(request));
    (replies[bodies.length - 1] ?? replies.at(-1))(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  servers.push(server);
  const baseURL = `http://127.0.0.1:${server.address().port}/v1`;
  return { bodies, baseURL, client: (maxRetries = 0) => new OpenAI({ baseURL, apiKey: 'test-key', maxRetries }) };
}

const transcribe = async (client, more) =>
  client.audio.transcriptions.create({ model: 'm', file: await toFile(AUDIO, 'a.wav'), ...more });

const CALLS = [
  ['image_generation', (client) => client.images.generate({ model: 'm', prompt: 'A cat' })],
  [
    'image_generation',
    async (client) => client.images.edit({ model: 'm', prompt: 'A', image: await toFile(AUDIO, 'a.png') }),
  ],
  ['speech', (client) => client.audio.speech.create({ model: 'm', input: 'Hi', voice: 'alloy' })],
  ['transcription', transcribe],
  ['moderation', (client) => client.moderations.create({ model: 'm', input: 'Hi' })],
  ['rerank', (client) => client.post('/rerank', { body: { model: 'm', query: 'a', documents: ['b'] } })],
];

it.each(CALLS)('%s is retried after a throttle, and not when its outcome is unknown', async (operation, call) => {
  const { client, bodies } = await provider(throttled, json(200, {}), reset);
  const rescued = await observe({}, () => call(client()));
  expect(rescued.report).toMatchObject({ operation, model: 'm', outcome: 'rescued' });
  const lost = await observe({}, () => call(client()));
  expect([bodies.length, lost.report.attempts[0].why]).toEqual([3, 'side_effects']);
});

it("keeps the client's own retries, as one call, and sends the file whole each time", async () => {
  const { client, bodies } = await provider(json(500, {}), reset, json(200, { text: 'Hi' }));
  const { value, reports } = await observe({}, () => transcribe(client(2)));
  expect([value.text, reports.length, reports[0].retryCount]).toEqual(['Hi', 1, 2]);
  expect(bodies.map((body) => body.includes(AUDIO))).toEqual([true, true, true]);
});

it('reads a form that comes inside a Request', async () => {
  const { baseURL, bodies } = await provider(throttled, json(200, {}));
  const body = new FormData();
  body.set('model', 'm');
  body.set('file', new Blob([AUDIO]));
  const { report } = await observe({}, () =>
    fetch(new Request(`${baseURL}/audio/transcriptions`, { method: 'POST', body })),
  );
  expect([report.model, report.outcome, bodies[1]]).toEqual(['m', 'rescued', bodies[0]]);
});

it('sends a streamed upload once', async () => {
  const { client, bodies } = await provider(throttled);
  const file = toStreamingFile(ReadableStream.from([AUDIO]), 'a.wav');
  const { error, report } = await observe({}, () => transcribe(client(), { file }));
  expect([error.status, report.errorCategory, bodies.length]).toEqual([429, 'rate_limited', 1]);
  expect(bodies[0].includes(AUDIO)).toBe(true);
});

it('takes an empty transcript for a success', async () => {
  const { client } = await provider((response) => response.writeHead(200, { 'content-type': 'text/plain' }).end());
  const { value, report } = await observe({}, () => transcribe(client(), { response_format: 'text' }));
  expect([value, report.outcome]).toEqual(['', 'ok']);
});

it.each([
  ['ok', (response) => response.end(AUDIO)],
  ['partial', reset],
])('passes audio on as it arrives: %s', async (outcome, end) => {
  const firstRead = Promise.withResolvers();
  const { baseURL, bodies } = await provider((response) => {
    response.writeHead(200, { 'content-type': 'audio/mpeg', 'content-length': 12 }).write(AUDIO);
    firstRead.promise.then(() => end(response));
  });
  const chunks = [];
  const { report } = await observe({}, async () => {
    const response = await post(`${baseURL}/audio/speech`, { model: 'm', input: 'Hi' });
    chunks.push(response.headers.get('content-length'));
    for await (const chunk of response.body) firstRead.resolve(chunks.push(Buffer.from(chunk)));
  });
  expect([report.outcome, bodies.length, ...chunks.slice(0, 2)]).toEqual([outcome, 1, '12', AUDIO]);
});

it("obeys the app's rules, and marks an error that no rule knows", async () => {
  const says = (message) => json(400, { error: { message } });
  const { client } = await provider(says('Ovens are cold'), says('Ovens are odd'));
  const { report } = await observe({}, () => client().moderations.create({ input: 'Hi' }));
  expect(report.attempts.map(({ reason, statusOnly }) => [reason, statusOnly])).toEqual([
    ['cold', undefined],
    ['bad_request', true],
  ]);
});
