import { expect, vi } from 'vitest';
import { EVENT_STREAM_TYPE, encodeEventLines, eventLine } from '../formats/event-stream.ts';
import { dataFrame, namedFrame } from '../formats/sse.ts';
import { classifyLlmError } from '../inspect/classify-llm-error.ts';
import { it, sleep, useFakeTime } from '../testing/fake-time.ts';
import { observe, post, QUICK, useAgent } from '../testing/harness.ts';

useFakeTime();
useAgent(QUICK);

const megabytes = (count) => 'x'.repeat(count * 2 ** 20);
const image = (size) => dataFrame({ choices: [{ delta: { content: 'Here' } }], image: megabytes(size) });
const DONE = 'data: [DONE]\n\n';

/** Each answer is a list of steps: a text to send in chunks 50 ms apart, a pause in ms, or an error that breaks it. */
function answerWith(sim, ...answers) {
  async function* chunks(steps) {
    for (const step of steps) {
      if (step instanceof Error) throw step;
      if (typeof step === 'number') await sleep(step);
      else for (const chunk of step.match(/.{1,131072}/gs)) yield sleep(50, Buffer.from(chunk));
    }
  }
  return vi.spyOn(sim, 'fetch').mockImplementation(async (_url, { signal }) => {
    const body = ReadableStream.from(chunks(answers.shift())).pipeThrough(new TransformStream(), { signal });
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  });
}

const read = (sim, policy, path = '/v1/chat/completions') =>
  observe(policy, async () =>
    (await post(sim.url + path, { model: 'm', messages: [], input: 'Draw', stream: true })).text(),
  );

it('holds an answer through an event of 3 MB that is cut half-way', async ({ sim }) => {
  const sent = answerWith(sim, [image(3), image(3).slice(0, 2 * 2 ** 20)], [image(3), DONE]);
  const { value } = await read(sim, { onPartial: 'retry' });
  expect([value === image(3) + DONE, sent.mock.calls.length]).toEqual([true, 2]);
});

it.for([3, 6])('takes an event of %i MB that arrives steadily for no silence', async (size, { sim }) => {
  answerWith(sim, [image(size), DONE]);
  const { value, report } = await read(sim, { timeouts: { idleMs: 200 } });
  expect([value === image(size) + DONE, report.outcome]).toEqual([true, 'ok']);
});

it('throws at a break inside a terminal event that is too long to read', async ({ sim }) => {
  const terminal = namedFrame({ type: 'response.completed', response: { id: megabytes(5) } });
  const text = namedFrame({ type: 'response.output_text.delta', delta: 'Here' });
  answerWith(sim, [text, terminal.slice(0, -1000), new TypeError('terminated')]);
  const { error, report } = await read(sim, {}, '/v1/responses');
  expect([error?.message, report.outcome]).toEqual(['terminated', 'partial']);
});

it('starts no second attempt once part of an event has gone out', async ({ sim }) => {
  const sent = answerWith(sim, [image(5).slice(0, -1000), 5000, image(5).slice(-1000), DONE], [image(0), DONE]);
  const { value } = await read(sim, { hedgeAfterMs: 4000 });
  expect([value === image(5) + DONE, sent.mock.calls.length]).toEqual([true, 1]);
});

const lines = (...all) => all.map((line) => `${JSON.stringify(line)}\n`).join('');
const piece = { response: megabytes(1), done: false };
const delta = eventLine('contentBlockDelta', { contentBlockIndex: 0, delta: { text: megabytes(1) } });

it.for([
  ['JSON lines', '/api/generate', 'application/x-ndjson', lines(piece, piece, piece, { error: 'Overloaded' })],
  [
    'one long line',
    '/api/generate',
    'application/x-ndjson',
    lines({ response: megabytes(5) }, { error: 'Overloaded' }),
  ],
  [
    "AWS's messages",
    '/model/m/converse-stream',
    EVENT_STREAM_TYPE,
    encodeEventLines(delta.repeat(3) + eventLine('serviceUnavailableException', { message: 'Overloaded' })),
  ],
])('finds an error after more output than it reads, in %s', ([, path, type, body]) => {
  const failure = classifyLlmError({
    url: `http://llm.test${path}`,
    status: 200,
    headers: { 'content-type': type },
    body,
  });
  expect(failure?.category).toBe('model_overloaded');
});
