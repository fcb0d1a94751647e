import { parseFilters } from '@faultscope/core/filters';
import { expect, it } from 'vitest';
import { aCall, anAttempt, aRerouted } from '../../testing/calls.ts';
import { flatPrice, useStore } from '../../testing/stores.ts';
import { queryCapacity } from '../capacity.ts';
import { queryOverridePreview } from '../incidents/override-preview.ts';
import { queryMatrix } from '../matrix/matrix.ts';
import { queryRunHealth } from './run-health.ts';
import { queryRun, queryRuns } from './runs.ts';

const store = useStore();
const DAY = 86_400_000;
const lately = (more) => ({ from: Date.now() - 4 * DAY, to: Date.now() + 1000, ...more });

/** Twenty steps, of which the last may fail. */
function aRun(fails, fields) {
  const { trace_id, endMs } = aCall();
  return Array.from({ length: 20 }, (_, step) =>
    aCall({
      trace_id,
      endMs: endMs - 2 * DAY + step * 1000,
      run_operation: 'agent',
      error_category: fails && step === 19 ? 'timeout' : 'none',
      ...fields,
    }),
  );
}

it('counts runs apart from calls, and finds them by user or tenant', async () => {
  store.prices = flatPrice(1);
  const failed = aRun(true, { tenant: 'acme', user: 'ada' });
  const { trace_id } = aCall();
  await store.add(
    ...failed,
    ...aRun(false, { tenant: 'acme' }),
    ...['a', 'b'].flatMap((run_id) => aRun(false, { trace_id, run_id })),
  );
  expect(await queryRunHealth(store.reader, lately())).toEqual([
    { operation: 'agent', runs: 4, failed_runs: 1, calls: 80, failed_calls: 1 },
  ]);
  const find = async (options) => (await queryRuns(store.reader, lately(), options)).runs;
  expect(
    (await Promise.all([{}, { search: 'acme' }, { search: 'ada' }, { search: 'nobody' }].map(find))).map(
      (runs) => runs.length,
    ),
  ).toEqual([4, 2, 1, 0]);
  expect(await find({ onlyFailed: true })).toMatchObject([
    { calls: 20, failed_calls: 1, error_category: 'timeout', user: 'ada', cost: 19 },
  ]);
  const { calls, cost } = await queryRun(store.reader, failed[0].trace_id, undefined);
  expect(cost).toBe(19);
  expect(calls.map(({ span_id, cost }) => [span_id, cost])).toEqual(
    failed.map(({ span_id }, step) => [span_id, step < 19 ? 1 : 0]),
  );
  expect((await queryMatrix(store.reader, lately(), { by: 'tenant', scope: 'users' })).cells).toMatchObject([
    { tenant: 'acme', rate: 1 / 40 },
  ]);
});

async function allPages(options) {
  const pages = [await queryRuns(store.reader, lately(), options)];
  while (pages.at(-1).next_cursor && pages.length < 9)
    pages.push(await queryRuns(store.reader, lately(), { ...options, cursor: pages.at(-1).next_cursor }));
  return pages.map(({ runs }) => runs.map((run) => run.trace_id));
}

it.each([{ search: 'x' }, { search: '"x"', onlyFailed: true }, {}])(
  'pages through each run once, under %j',
  async (options) => {
    const now = Date.now();
    // The id is a user of some and a tenant of others. They end in threes, and each began before any had ended.
    const lasts = Array.from({ length: 80 }, (_, index) =>
      aCall({ [index % 3 ? 'user' : 'tenant']: 'x', error_category: 'timeout', endMs: now - Math.floor(index / 3) }),
    );
    await store.add(...lasts, ...lasts.map((call) => ({ ...call, span_id: aCall().span_id, endMs: now - 1000 })));
    const pages = await allPages(options);
    expect(pages.map((page) => page.length)).toEqual([50, 30]);
    expect(pages.flat().sort()).toEqual(lasts.map((call) => call.trace_id).sort());
  },
);

it('reaches the runs behind a very long one', async () => {
  const [long, old] = ['a'.repeat(32), aCall({ endMs: Date.now() - DAY })];
  await store.add(old);
  await store.reader.execute(
    `INSERT INTO ${store.reader.table('attempts')} (ts, is_call, trace_id)
     SELECT now() - 60 - number, true, '${long}' FROM numbers(5100)`,
  );
  expect(await allPages({})).toEqual([[long], [old.trace_id]]);
});

it('misses no run in the millisecond in which the search ends', async () => {
  const [long, tied] = ['a'.repeat(32), '1'.repeat(32)];
  await store.reader.execute(
    `INSERT INTO ${store.reader.table('attempts')} (ts, is_call, trace_id)
     SELECT now() - 60, true, if(number = 0, '${tied}', '${long}') FROM numbers(5100)`,
  );
  expect(await allPages({})).toEqual([[long, tied].sort(), []]);
});

it('names a tenant only where the run has no other', async () => {
  const { trace_id } = aCall();
  await store.add(...['acme', 'zeta', ''].map((tenant) => aCall({ trace_id, tenant, user: tenant && 'ada' })));
  const heading = { tenant: '', tenant_count: 2, user: 'ada', user_count: 1 };
  expect((await queryRuns(store.reader, lately({ tenant: 'acme' }), {})).runs).toMatchObject([heading]);
  expect(await queryRun(store.reader, trace_id, undefined)).toMatchObject(heading);
});

it('finds a long id by all of it', () => {
  expect(parseFilters(new URLSearchParams({ user: 'x'.repeat(300) }), 1e12).user).toHaveLength(200);
});

it.each([DAY / 24, 4 * DAY])('shows the use of each limit, and who used it, over %i ms', async (span) => {
  const limit = (remaining) => ({ rate_limits: [{ unit: 'tokens', limit: 1000, remaining, windowMs: 60_000 }] });
  const attempts = [anAttempt({ category: 'rate_limited' }), anAttempt({ queuedMs: 700, inputTokens: 5000 })];
  const endMs = Date.now() - span / 2;
  await store.add(
    aCall({ operation: 'batch', attempts, endMs, ...limit(100) }),
    aCall(limit(800)),
    aCall({ provider: 'gemini' }),
  );
  expect(await queryCapacity(store.reader, lately({ from: Date.now() - span }))).toMatchObject([
    {
      provider: 'openai',
      limits: [{ limit: 1000, remaining: 800, peak_share: 0.9, series: [{ peak_share: 0.9 }, { peak_share: 0.2 }] }],
      operations: [
        { operation: 'batch', requests: 2, tokens: 5000, throttled: 1, queued_ms: 700 },
        { operation: 'summary' },
      ],
    },
    { provider: 'gemini', limits: [] },
  ]);
});

it('previews which calls an override can move, and where', async () => {
  const ready = (operation, ...fallback_targets) => aCall({ operation, fallback_ready: true, fallback_targets });
  await store.add(
    ...[ready('a', 'openai/small', 'anthropic/x'), aRerouted('timeout', { operation: 'a' }), aCall({ operation: 'a' })],
    aCall({ operation: 'a', fallback_ready: false, fallback_blocker: 'no_vision' }),
    ...[ready('b', 'openai/small'), aCall({ operation: 'b' }), aCall({ operation: 'c', priority: 'low' })],
  );
  expect(
    await queryOverridePreview(store.reader, { provider: 'openai', model: null, environment: null }, Date.now()),
  ).toMatchObject([
    { operation: 'a', calls: 4, movable: 2, targets: ['anthropic/x'], blockers: ['no_vision'] },
    { operation: 'b', movable: 0, blockers: ['only_avoided_targets'] },
    { operation: 'c', movable: 0, blockers: ['not_sampled'], holdable: 1 },
  ]);
});
