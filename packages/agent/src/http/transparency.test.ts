import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { afterEach, expect, vi } from 'vitest';
import { dataFrame, namedFrame } from '../formats/sse.ts';
import { processState } from '../hosts/process-state.ts';
import { CHAT_BODY, it, observe, post, postChat, QUICK, useAgent } from '../testing/harness.ts';

const run = useAgent(QUICK);
const realFetch = processState.underlyingFetch;
afterEach(() => void Object.assign(processState, { underlyingFetch: realFetch }));

const TEXT = 'Grüße, 世界 😀 done';
const REQUESTS = {
  '/v1/chat/completions': { ...CHAT_BODY, stream: true },
  '/v1/responses': { model: 'm', input: 'Hi', stream: true },
  '/v1/messages': { ...CHAT_BODY, max_tokens: 9, stream: true },
  '/v1beta/models/m:streamGenerateContent': { contents: [{ role: 'user', parts: [{ text: 'Hi' }] }] },
};

/** Stands in for the network with a body made by `next`, which returns undefined at the end. */
function serveChunks(next) {
  const pull = async (controller) => {
    const chunk = await next();
    if (chunk) controller.enqueue(chunk);
    else controller.close();
  };
  processState.underlyingFetch = async () =>
    new Response(new ReadableStream({ pull }, { highWaterMark: 0 }), {
      headers: { 'content-type': 'text/event-stream' },
    });
}

const frame = (content) => Buffer.from(`data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`);
const chat = () => postChat({ url: 'http://127.0.0.1' }, { stream: true });

it.for(Object.entries(REQUESTS))(
  '%s gives the same bytes and verdict however it is split',
  async ([path, body], { sim }) => {
    const samples = [];
    for (const [reply, verdict] of [
      [{}, 'ok none'],
      [{ interrupt: 'close' }, 'partial stream_interrupted'],
      [{ fail: 'quota_exceeded', inside200: true }, 'partial quota_exceeded'],
    ]) {
      sim.script({ text: TEXT, afterChunks: 9, ...reply });
      samples.push([
        await (
          await realFetch(sim.url + path, {
            method: 'POST',
            body: JSON.stringify(body),
            headers: { 'anthropic-version': '1' },
          })
        ).text(),
        verdict,
      ]);
    }
    const fillers = fc.array(fc.constantFrom('', ': comment é\n\n', 'event: ping\ndata: {"type":"ping"}\n\n'), {
      minLength: 4,
    });
    const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1 });
    const property = fc.asyncProperty(
      fc.constantFrom(...samples),
      fillers,
      fc.constantFrom('\n', '\r\n'),
      sizes,
      async ([text, verdict], filler, lineEnd, size) => {
        const frames = text.split(/(?<=\n\n)/).map((event, index) => filler[index % filler.length] + event);
        const bytes = Buffer.from(frames.join('').replaceAll('\n', lineEnd));
        let [offset, count] = [0, 0];
        serveChunks(() => {
          const start = offset;
          offset += size[count++ % size.length];
          return start < bytes.length ? bytes.subarray(start, offset) : undefined;
        });
        const { value, report } = await observe({ onPartial: 'mark' }, async () =>
          (await post(sim.url + path, body)).bytes(),
        );
        expect(Buffer.from(value).toString('latin1')).toBe(bytes.toString('latin1'));
        expect([`${report.outcome} ${report.errorCategory}`, report.stream.partialText]).toEqual([verdict, TEXT]);
      },
    );
    // Time stands still: a keep-alive may overtake events that have been held for half a second.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    await fc.assert(property, { seed: 3, numRuns: 60 }).finally(() => vi.useRealTimers());
  },
);

it('forwards each chunk before the next exists', async () => {
  let next = Promise.withResolvers();
  serveChunks(() => next.promise);
  const reader = (await chat()).body.getReader();
  for (const word of ['a', 'b', 'c']) {
    const current = next;
    next = Promise.withResolvers();
    current.resolve(frame(word));
    expect(Buffer.from((await reader.read()).value)).toEqual(frame(word));
  }
  await reader.cancel();
});

it('reads no more than 64 KB ahead of a slow reader', async () => {
  let served = 0;
  const chunk = frame('x'.repeat(1000));
  serveChunks(() => (served++ < 10_000 ? chunk : undefined));
  const reader = (await chat()).body.getReader();
  await reader.read();
  await setImmediate();
  expect(served * chunk.length).toBeLessThan(68 * 1024);
  await reader.cancel();
});

it.for([
  ['a 100 MB stream', frame('x'.repeat(65_000)), frame('x')],
  ['one endless line', Buffer.alloc(65_000, 'x'), Buffer.from('data: ')],
])('passes %s through in bounded memory, and says that it gave up inspecting', async ([, chunk, first]) => {
  const retained = () => globalThis.gc() ?? process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  const before = retained();
  let [served, received, peak] = [0, 0, 0];
  serveChunks(() => {
    if (served % 400 === 0) peak = Math.max(peak, retained() - before);
    return served++ === 0 ? first : served <= 1601 ? chunk : undefined;
  });
  const { report } = await observe('test', async () => {
    for await (const piece of (await chat()).body) received += piece.length;
  });
  expect([received, report.outcome, run.spans.at(-1).attributes['llm.inspection_abandoned']]).toEqual([
    first.length + 1600 * chunk.length,
    'ok',
    true,
  ]);
  expect(peak).toBeLessThan(40 * 2 ** 20);
});

it('leaves no span, timer or connection open after 2,000 streams, a third of them cut or abandoned', {
  timeout: 120_000,
}, async ({ sim }) => {
  const kinds = ['whole', 'whole', 'cut', 'whole', 'whole', 'abandoned'];
  const replies = {
    whole: { chunkDelayMs: 100 },
    cut: { interrupt: 'cut', afterChunks: 2, chunkDelayMs: 500 },
    abandoned: { interrupt: 'stall', afterChunks: 2 },
  };
  sim.always(({ body }) => replies[body.user]);
  const timers = () => process.getActiveResourcesInfo().filter((name) => name === 'Timeout').length;
  const before = timers();
  await observe({ timeouts: { idleMs: 100_000, totalMs: 110_000 } }, () =>
    Promise.allSettled(
      Array.from({ length: 2000 }, async (_, index) => {
        const user = kinds[index % kinds.length];
        for await (const _chunk of (await postChat(sim, { stream: true, user })).body) if (user === 'abandoned') break;
      }),
    ),
  );
  await vi.waitUntil(() => sim.requests.every((request) => !request.open), 20_000);
  const outcomes = Object.groupBy(run.spansOf(sim), (span) => span.attributes['llm.outcome']);
  expect([run.spansOf(sim).length, outcomes.partial.length, outcomes.cancelled.length]).toEqual([2000, 333, 333]);
  expect(timers()).toBeLessThanOrEqual(before + 1);
});

const HUGE = 'x'.repeat(5 * 2 ** 20);
const hugeChunk = dataFrame({ choices: [{ delta: { content: HUGE } }] });

it.for([
  ['before its terminal event', '/v1/chat/completions', `${hugeChunk}data: [DONE]\n\n`, 'ok'],
  ['as its terminal event', '/v1/responses', namedFrame({ type: 'response.completed', response: { id: HUGE } }), 'ok'],
  [
    'before message_stop',
    '/v1/messages',
    namedFrame({ type: 'content_block_delta', delta: { type: 'text_delta', text: HUGE } }) +
      namedFrame({ type: 'message_stop' }),
    'ok',
  ],
  ['before an error', '/v1/chat/completions', hugeChunk + dataFrame({ error: { message: 'Overloaded' } }), 'partial'],
  ['and no end yet', '/v1/chat/completions', hugeChunk, 'cancelled'],
])('knows how a stream ended that is cancelled with a 5 MB event %s', async ([, path, text, outcome]) => {
  const bytes = Buffer.from(text);
  let sent = 0;
  // The connection stays open, so only the events can tell.
  serveChunks(() => {
    sent += 65_536;
    return sent - 65_536 < bytes.length ? bytes.subarray(sent - 65_536, sent) : new Promise(() => {});
  });
  const { report } = await observe('test', async () => {
    let received = 0;
    for await (const piece of (await post(`http://llm.test${path}`, REQUESTS[path])).body) {
      received += piece.length;
      if (received === bytes.length) break;
    }
  });
  expect(report).toMatchObject({ outcome, inspectionAbandoned: true });
});
