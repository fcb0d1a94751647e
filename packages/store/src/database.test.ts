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

// The test front runs one statement at a time.
it.skipIf(process.env.FAULTSCOPE_TEST_STORE === 'front')(
  'stores calls and answers alerts while pages are slow',
  async () => {
    const order = [];
    const pages = Array.from({ length: 8 }, () => store.reader.query('SELECT sleep(1)').then(() => order.push('page')));
    await store.add(aCall());
    await store.control.query('SELECT 1');
    order.push('stored');
    await Promise.all(pages);
    expect(order.indexOf('stored')).toBeLessThan(4);
  },
);
