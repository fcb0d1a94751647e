import { expect, it } from 'vitest';
import { RecentCalls } from './recent-calls.ts';

const callAt = (endMs, span_id = String(endMs)) => ({ trace_id: 't', span_id, endMs });

it('never takes a call for new that it was given, or that could be from before it started', () => {
  const recent = new RecentCalls(10);
  const calls = Array.from({ length: 160_000 }, (_, index) => callAt(11 + index));
  for (let start = 0; start < calls.length; start += 10_000) recent.add(calls.slice(start, start + 10_000));
  expect([callAt(10), ...calls].filter((call) => recent.isSurelyNew(call))).toEqual([]);
  expect(recent.isSurelyNew(callAt(160_000, 'another'))).toBe(true);
});
