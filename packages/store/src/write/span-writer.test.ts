import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { aCall } from '../testing/calls.ts';
import { SpanWriter } from './span-writer.ts';

const INSERT_MS = 10;

/** A writer on a database that only counts. */
function aWriter() {
  const db = { inserts: 0, rows: 0, table: String, withSettings: () => db, query: async () => [] };
  db.insert = async (_table, _columns, rows) => {
    if (rows.length === 0) return;
    await new Promise((resolve) => setTimeout(resolve, INSERT_MS));
    [db.inserts, db.rows] = [db.inserts + 1, db.rows + rows.length];
  };
  const writer = new SpanWriter(db, () => null);
  const send = (spans) =>
    writer.write({ calls: Array.from({ length: spans }, () => aCall()), httpSpans: [], runEvents: [] });
  return { db, writer, send };
}

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

it('stores the small batches of a fleet in a few inserts a second, and acknowledges none early', async () => {
  const { db, send } = aWriter();
  let [acknowledged, early] = [0, 0];
  for (let sent = 0; sent < 400; sent++) {
    send(3).then(() => {
      acknowledged += 3;
      if (acknowledged > db.rows) early++;
    });
    await vi.advanceTimersByTimeAsync(5);
  }
  await vi.advanceTimersByTimeAsync(1000);
  expect([acknowledged, db.rows, early]).toEqual([1200, 1200, 0]);
  expect(db.inserts).toBeLessThan(10);
});

it('keeps neither a lone sender waiting nor one with a backlog', async () => {
  const { db, send } = aWriter();
  for (let sent = 1; sent <= 3; sent++) {
    send(1);
    await vi.advanceTimersByTimeAsync(INSERT_MS);
    expect(db.rows).toBe(sent);
  }
  Promise.all([send(1), send(1)]).then(() => send(1));
  await vi.advanceTimersByTimeAsync(5 * INSERT_MS);
  expect(db.rows).toBe(5);
  send(500);
  await vi.advanceTimersByTimeAsync(INSERT_MS);
  expect(db.rows).toBe(506);
});

it('stores what is waiting at once when told to hurry', async () => {
  const { db, writer, send } = aWriter();
  Promise.all([send(1), send(1), send(1)]).then(() => send(1));
  await vi.advanceTimersByTimeAsync(5 * INSERT_MS);
  writer.hurry();
  await vi.advanceTimersByTimeAsync(INSERT_MS);
  expect(db.rows).toBe(4);
});
