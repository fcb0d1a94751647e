import { expect, it } from 'vitest';
import { countRequests, stepsOf } from './call-steps.ts';

const cancelled = { outcome: 'cancelled', latency_ms: 1000, queued_ms: 900, queue_reason: 'tokens', retry_count: 0 };
const throttled = { category: 'rate_limited', startMs: 200, durationMs: 100, queuedMs: 200, queueReason: 'requests' };

it('puts each wait in the queue before its attempt, and a cancelled one last', () => {
  expect(stepsOf({ ...cancelled, attempts: [throttled] })).toEqual([
    { kind: 'queue', startMs: 0, durationMs: 200, reason: 'requests', cancelled: false },
    { kind: 'attempt', attempt: throttled },
    { kind: 'queue', startMs: 300, durationMs: 700, reason: 'tokens', cancelled: true },
  ]);
});

it.each([
  ['in flight', { attempts: [{ startMs: 900, durationMs: 50 }] }],
  ['during a backoff', { queued_ms: 201, attempts: [throttled] }],
])('invents no wait for a call cancelled %s', (_, fields) => {
  expect(stepsOf({ ...cancelled, ...fields }).at(-1).kind).toBe('attempt');
});

it('counts no request for a call that made none', () => {
  const lists = [[], [{ skipped: true }], [throttled]];
  expect(lists.map((attempts) => countRequests({ ...cancelled, attempts }))).toEqual([0, 0, 1]);
});
