import { expect, it } from 'vitest';
import { aCall } from '../../../store/src/testing/calls.ts';
import { LabelLimit } from './label-limit.ts';

it('refuses new values past the limit, keeps the usual ones, and starts afresh each hour', () => {
  const [limit, warnings] = [new LabelLimit(), new Set()];
  const admit = (operation, hour) => {
    const call = aCall({ operation });
    limit.apply(call, { now: hour * 3_600_000, warnings });
    return call.operation;
  };
  admit('usual', 1);
  const flood = Array.from({ length: 1001 }, (_, id) => admit(`user-${id}`, 2));
  expect([flood[999], flood[1000], admit('usual', 2), admit('new', 3)]).toEqual([
    'user-999',
    '(other)',
    'usual',
    'new',
  ]);
  expect([...warnings]).toEqual([expect.stringMatching(/^operation has had more than 1000/)]);
});

it('limits fallback blockers too', () => {
  const limit = new LabelLimit();
  const calls = Array.from({ length: 1001 }, (_, id) => aCall({ fallback_blocker: `untranslatable: ${id}` }));
  for (const call of calls) limit.apply(call, { now: 0, warnings: new Set() });
  expect(calls.slice(-2).map((call) => call.fallback_blocker)).toEqual(['untranslatable: 999', '(other)']);
});
