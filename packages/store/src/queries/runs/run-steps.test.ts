import { expect, it } from 'vitest';
import { aCall, aRerouted, aRunEvent } from '../../testing/calls.ts';
import { useStore } from '../../testing/stores.ts';
import { queryRunHealth } from './run-health.ts';
import { queryRun, queryRuns } from './runs.ts';

const store = useStore();
const DAY = 86_400_000;
const lately = (more) => ({ from: Date.now() - 4 * DAY, to: Date.now() + 1000, ...more });

const CALLS = {
  ok: aCall,
  rescued: (fields) => aRerouted('rate_limited', fields),
  failed: (fields) => aCall({ error_category: 'timeout', ...fields }),
  cancelled: (fields) => aCall({ outcome: 'cancelled', ...fields }),
};

/** Each word is a step: a call's outcome, `tool` for a tool's error, or the class that the run threw. */
async function addRuns(stories, fields) {
  const steps = stories.flatMap((story) => {
    const run = { trace_id: aCall().trace_id, run_operation: story, ...fields };
    return story.split(' ').map((word, index) => {
      const step = { ...run, endMs: Date.now() - 2 * DAY + index * 1000 };
      if (word in CALLS) return CALLS[word](step);
      return aRunEvent(aCall(step), word === 'tool' ? { kind: 'tool_error', tool: 'search' } : { error_type: word });
    });
  });
  await store.add(...steps.filter(({ kind }) => !kind));
  await store.addEvents(...steps.filter(({ kind }) => kind));
  return steps;
}

const OUTCOMES = {
  'ok rescued': 'ok',
  'ok tool ok': 'ok',
  'cancelled ok': 'ok',
  'failed ok': 'failed',
  'failed RateLimitError': 'failed',
  'failed cancelled AbortError': 'failed',
  'ok TypeError': 'failed',
  'ok tool TypeError': 'failed',
  'cancelled ok TypeError': 'failed',
  'ok cancelled TimeoutError': 'failed',
  'cancelled APIConnectionTimeoutError': 'failed',
  TypeError: 'failed',
  'ok cancelled': 'cancelled',
  'ok cancelled APIUserAbortError': 'cancelled',
  'ok cancelled UserLeft': 'cancelled',
  'ok AbortError': 'cancelled',
  AbortError: 'cancelled',
};

it('gives a run one outcome on the list, the Failed tab, the figures and its page', async () => {
  await addRuns(Object.keys(OUTCOMES));
  const byStory = (rows, value) => Object.fromEntries(rows.map((row) => [row.operation, value(row)]));
  const { runs } = await queryRuns(store.reader, lately(), {});
  expect(byStory(runs, (run) => run.outcome)).toEqual(OUTCOMES);
  const pages = await Promise.all(runs.map(({ trace_id }) => queryRun(store.reader, trace_id, undefined)));
  expect(byStory(pages, (run) => run.outcome)).toEqual(OUTCOMES);
  expect((await queryRuns(store.reader, lately(), { onlyFailed: true })).runs).toEqual(
    runs.filter(({ outcome }) => outcome === 'failed'),
  );
  expect(byStory(await queryRunHealth(store.reader, lately()), (row) => [row.runs, row.failed_runs])).toEqual(
    byStory(runs, (run) => [1, Number(run.outcome === 'failed')]),
  );
});

it('finds a run that threw under the filters that its calls match, and behind any number of cancelled ones', async () => {
  await addRuns(['ok TypeError'], { account: 'eu', tenant: 'acme' });
  await addRuns(Array(60).fill('ok cancelled UserLeft'));
  const failed = async (filters, search) => [
    (await queryRuns(store.reader, lately(filters), { onlyFailed: true, search })).runs.length,
    (await queryRunHealth(store.reader, lately(filters))).reduce((sum, row) => sum + row.failed_runs, 0),
  ];
  for (const filters of [
    {},
    { account: 'eu' },
    { tenant: 'acme' },
    { provider: 'openai' },
    { operation: 'ok TypeError' },
  ])
    expect(await failed(filters)).toEqual([1, 1]);
  for (const filters of [{ account: 'default' }, { tenant: 'other' }, { service: 'other' }, { from: Date.now() - DAY }])
    expect(await failed(filters)).toEqual([0, 0]);
  expect(await failed({ from: Date.now() - DAY }, 'acme')).toEqual([1, 0]);
});

it('keeps the runs of one trace apart, and shows an event that was sent twice once', async () => {
  const { trace_id } = aCall();
  await addRuns(['ok'], { trace_id, run_id: 'a' });
  const [, ...events] = await addRuns(['ok tool TypeError'], { trace_id, run_id: 'b' });
  await store.addEvents(...events);
  expect(await queryRun(store.reader, trace_id, 'a')).toMatchObject({ outcome: 'ok', events: [] });
  expect(await queryRun(store.reader, trace_id, 'b')).toMatchObject({
    total_calls: 1,
    events: [
      { kind: 'tool_error', tool: 'search' },
      { kind: 'threw', error_type: 'TypeError' },
    ],
  });
  expect((await queryRuns(store.reader, lately(), { onlyFailed: true })).runs).toMatchObject([
    { run_id: 'b', calls: 1, error_type: 'TypeError' },
  ]);
});

it('lists the runs that threw on each side of more failures than a page searches, once each', async () => {
  const hoursAgo = (hours) => Date.now() - hours * 3_600_000;
  const threw = [1, 20, 25, 40, 80].map((hours) => aCall({ endMs: hoursAgo(hours), run_operation: `${hours}` }));
  const { trace_id } = aCall();
  const failure = (_, index) => CALLS.failed({ trace_id, endMs: hoursAgo(24) + index, run_operation: 'long' });
  await store.add(...threw, ...Array.from({ length: 5100 }, failure));
  await store.addEvents(...threw.map((call) => aRunEvent(call)));
  const first = await queryRuns(store.reader, lately(), { onlyFailed: true });
  const second = await queryRuns(store.reader, lately(), { onlyFailed: true, cursor: first.next_cursor });
  expect([first, second].map(({ runs }) => runs.map(({ operation }) => operation))).toEqual([
    ['1', '20', 'long'],
    ['25', '40', '80'],
  ]);
  expect(second.next_cursor).toBeNull();
});
