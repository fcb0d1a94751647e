import { expect, it } from 'vitest';
import { aCall } from '../../testing/calls.ts';
import { useStore } from '../../testing/stores.ts';
import { queryMatrix } from './matrix.ts';

const HOUR = 3_600_000;
const store = useStore();
const recently = (filters) => ({ from: Date.now() - HOUR, to: Date.now() + 1000, ...filters });

const traffic = ([failures, attempts], endMs) =>
  Array.from({ length: attempts }, (_, index) =>
    aCall({ endMs, error_category: index < failures ? 'timeout' : 'none' }),
  );

it.each([
  ['a period that is only partly covered', [60, 600], [10, 100], 0.1],
  ['a real rise', [30, 100], [5, 100], 0.05],
  ['a new failure', [10, 100], [0, 100], 0],
  ['no traffic before', [60, 600], [0, 0], null],
  ['a handful of attempts before', [90, 100], [9, 10], null],
  ['a handful of attempts now', [9, 10], [50, 100], null],
  ['too few attempts before to have met a rare failure', [6, 600], [0, 30], null],
  ['a handful of failures', [3, 200], [1, 200], null],
])('gives the rate to compare with, or none, for %s', async (_, now, before, previous_rate) => {
  await store.add(...traffic(now, Date.now()), ...traffic(before, Date.now() - 1.1 * HOUR));
  expect((await queryMatrix(store.reader, recently())).cells).toMatchObject([
    { rate: now[0] / now[1], previous_count: before[0], previous_rate },
  ]);
});
