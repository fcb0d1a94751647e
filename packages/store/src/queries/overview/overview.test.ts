import { expect, it } from 'vitest';
import { aCall, anAttempt, aRerouted } from '../../testing/calls.ts';
import { useStore } from '../../testing/stores.ts';
import { queryOverview } from './overview.ts';

const HOUR = 3_600_000;
const store = useStore();
const recently = (filters) => ({ from: Date.now() - HOUR, to: Date.now() + 1000, ...filters });

it.each([
  [{}, 3, 4],
  [{ provider: 'openai' }, 3, 4],
  [{ provider: 'anthropic' }, 0, 0],
  [{ model: 'other' }, 0, 0],
  [{ category: 'timeout' }, 1, 1],
  [{ category: 'quota_exceeded' }, 2, 3],
])('shows the same calls in every part under %j', async (filters, calls, failedAttempts) => {
  const spare = { provider: 'anthropic', model: 'other' };
  const attempts = [anAttempt({ category: 'quota_exceeded' }), anAttempt({ ...spare, category: 'timeout' })];
  await store.add(
    aRerouted('timeout'),
    aRerouted('quota_exceeded'),
    aCall({ ...spare, attempts, error_category: 'timeout' }),
  );
  const { summary, latest, failures, spend } = await queryOverview(store.reader, recently(filters), Date.now());
  const charted = failures.reduce((sum, { count }) => sum + count, 0);
  expect([summary.calls, latest.length, charted, spend.length > 0]).toEqual([calls, calls, failedAttempts, calls > 0]);
});
