import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { ExportQueue } from './export-queue.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const success = (name) => ({ name, attributes: {} });
const failure = (name) => ({ name, attributes: { 'llm.attempts': '[]' } });

function setUp(capacity) {
  const server = { up: true, stored: [], dropped: 0, warned: new Set() };
  const send = async (spans, dropped) => {
    if (!server.up) return { status: 'retry', problem: 'ECONNREFUSED' };
    server.stored.push(...spans.map((span) => span.name));
    server.dropped += dropped;
    return { status: 'stored', rejected: 0 };
  };
  const warnings = { once: (key) => server.warned.add(key) };
  return { server, queue: new ExportQueue({ url: new URL('http://localhost'), send, close() {} }, warnings, capacity) };
}

it('exports a failure sooner than a success, and both within a second', async () => {
  const { server, queue } = setUp();
  queue.onEnd(success('a'));
  await vi.advanceTimersByTimeAsync(1000);
  queue.onEnd(success('b'));
  queue.onEnd(failure('c'));
  await vi.advanceTimersByTimeAsync(200);
  expect(server.stored).toEqual(['a', 'c', 'b']);
});

it('rides out a 60 s restart of the server at 100 calls a second', async () => {
  const { server, queue } = setUp();
  server.up = false;
  for (let call = 0; call < 6000; call++) {
    queue.onEnd(success(call));
    await vi.advanceTimersByTimeAsync(10);
  }
  server.up = true;
  await vi.advanceTimersByTimeAsync(6000);
  expect([new Set(server.stored).size, server.stored.length, [...server.warned]]).toEqual([
    6000,
    6000,
    ['unreachable'],
  ]);
});

it('drops successes before failures when full, and reports the count', async () => {
  const { server, queue } = setUp(3);
  server.up = false;
  queue.onEnd(success('s1'));
  await vi.advanceTimersByTimeAsync(1000);
  for (const span of [failure('f1'), success('s2'), failure('f2'), failure('f3'), success('s3')]) queue.onEnd(span);
  expect(queue.stats()).toEqual({ queued: 3, exported: 0, dropped: 3 });
  server.up = true;
  await queue.forceFlush();
  expect([server.stored, server.dropped, server.warned.has('dropped')]).toEqual([['f1', 'f2', 'f3'], 3, true]);
});
