import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { queryCalls } from '../queries/calls/calls.ts';
import { querySummary } from '../queries/overview/summary.ts';
import { widenedTo } from '../queries/sql/rollup.ts';
import { aCall } from '../testing/calls.ts';
import { useStore } from '../testing/stores.ts';
import { Duplicates } from './duplicates.ts';

const store = useStore();
const endMs = Date.now() - 3 * 3_600_000;
const ALL = { from: 0, to: Date.now() };
const ID = 'chatcmpl-0123456789';
const seen = (fields) => aCall({ source: 'observed', service: 'python', endMs, ...fields });
const sources = async () => (await queryCalls(store.reader, ALL)).calls.map(({ source }) => source).sort();

const DUPLICATES = {
  'its parent': (own) => seen({ trace_id: own.trace_id, span_id: own.parent_span_id }),
  'the same response': () => seen({ response_id: ID }),
  'the same start in its service': ({ parent_span_id }) =>
    seen({ service: 'support', parent_span_id, outcome: 'failed', endMs: endMs + 20 }),
  'a resend that it answered': (own) =>
    seen({ trace_id: own.trace_id, outcome: 'failed', endMs: endMs + 2000, latency_ms: 3 }),
};

describe.each(Object.entries(DUPLICATES))("the agent's span replaces %s", (_, duplicateOf) => {
  it.each(['before', 'after', 'together'])('that comes %s', async (order) => {
    const own = aCall({ endMs, parent_span_id: 'a'.repeat(16), response_id: ID, outcome: 'failed' });
    const duplicate = duplicateOf(own);
    for (const batch of {
      before: [[duplicate], [own], [duplicate]],
      after: [[own], [duplicate]],
      together: [[duplicate, own]],
    }[order])
      await store.add(...batch);
    expect([await sources(), (await querySummary(store.reader, ALL)).calls]).toEqual([['agent'], 1]);
  });
});

it("keeps another service's call in the same trace, and answers with short ids", async () => {
  const own = aCall({ endMs, response_id: 'chatcmpl-7' });
  await store.add(own, seen({ trace_id: own.trace_id }), seen({ response_id: 'chatcmpl-7' }), seen());
  expect(await sources()).toEqual(['agent', 'observed', 'observed', 'observed']);
});

it('counts two libraries around one call once', async () => {
  const outer = seen();
  await store.add(seen({ trace_id: outer.trace_id, parent_span_id: outer.span_id }));
  await store.add(outer);
  expect(await sources()).toEqual(['observed']);
});

it('holds fresh spans only of a service that is known to run the agent too', async () => {
  const duplicates = new Duplicates(store.control);
  expect(duplicates.holdMs([seen()], endMs)).toBe(0);
  await duplicates.settle([aCall({ endMs, response_id: ID }), seen({ response_id: ID })]);
  expect([duplicates.holdMs([seen()], endMs + 500), duplicates.holdMs([seen()], endMs + 5000)]).toEqual([1500, 0]);
});

it.each([
  ['ok', 11],
  ['failed', 10],
])("lets the agent's %s call stand for at most one of ten failures on a replica without it", async (outcome, calls) => {
  await store.add(...Array.from({ length: 10 }, () => seen({ service: 'support', outcome: 'failed' })));
  await store.add(aCall({ endMs, outcome }));
  expect((await querySummary(store.reader, ALL)).calls).toBe(calls);
});

it('does not wait for a deletion, and counts the call once meanwhile', async () => {
  const attempts = store.admin.table('attempts');
  await store.admin.execute(`SYSTEM STOP MERGES ${attempts}`);
  onTestFinished(() => store.admin.execute(`SYSTEM START MERGES ${attempts}`));
  await store.add(seen({ response_id: ID }));
  await store.add(aCall({ endMs, response_id: ID }));
  const onDisk = await store.reader.query(
    `SELECT * FROM (SELECT 1 FROM ${attempts} SETTINGS apply_mutations_on_fly = 0)`,
  );
  expect([onDisk.length, await sources(), (await querySummary(store.reader, ALL)).calls]).toEqual([2, ['agent'], 1]);
});

it('lets pages read rollups again as soon as a deletion is done', async () => {
  await store.add(seen({ response_id: ID }), aCall({ endMs }));
  await store.add(aCall({ endMs, response_id: ID }));
  const onlyRollups = store.reader.withSettings({ force_optimize_projection: 1 });
  const wholeDays = widenedTo('days', ALL);
  await vi.waitFor(async () => expect((await querySummary(onlyRollups, wholeDays)).calls).toBe(2), 10_000);
});
