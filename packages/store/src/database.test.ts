import { expect, it } from 'vitest';
import { QueryLimitError } from './database.ts';
import { aCall } from './testing/calls.ts';
import { useStore } from './testing/stores.ts';

const store = useStore();

it('stops a query at its time or memory limit, and says what to do', async () => {
  const endless = store.reader.withSettings({ max_execution_time: 0.1 }).query('SELECT sum(number) FROM numbers(1e13)');
  await expect(endless).rejects.toThrow(QueryLimitError);
  const greedy = store.reader
    .withSettings({ max_memory_usage: 1e7 })
    .query('SELECT uniqExact(number) FROM numbers(1e8)');
  await expect(greedy).rejects.toThrow(/too much memory.*shorter time range/);
});

it('stores calls and answers alerts while pages are slow', async () => {
  const order = [];
  const pages = Array.from({ length: 8 }, () => store.reader.query('SELECT sleep(1)').then(() => order.push('page')));
  await store.add(aCall());
  await store.control.query('SELECT 1');
  order.push('stored');
  await Promise.all(pages);
  expect(order.indexOf('stored')).toBeLessThan(4);
});

it('stores a repeated insert, also in a table that remembers inserts as a replicated one does', async () => {
  const table = store.admin.table('repeated');
  await store.admin.execute(
    `CREATE TABLE ${table} (n UInt8) ENGINE = MergeTree ORDER BY n SETTINGS non_replicated_deduplication_window = 100`,
  );
  for (let times = 0; times < 2; times++) await store.control.insert('repeated', ['n'], [[1]]);
  expect(await store.control.query(`SELECT n FROM ${table}`)).toHaveLength(2);
});
