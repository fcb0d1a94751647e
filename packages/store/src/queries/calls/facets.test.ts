import { expect, it } from 'vitest';
import { aCall } from '../../testing/calls.ts';
import { useStore } from '../../testing/stores.ts';
import { queryFacet } from './facets.ts';

const HOUR = 3_600_000;
const store = useStore();
const recently = (filters) => ({ from: Date.now() - HOUR, to: Date.now() + 1000, ...filters });

it('lists the commonest of 5,000 values, and finds any other', async () => {
  const accounts = [...Array.from({ length: 5000 }, (_, index) => `Tenant-${index}`), 'Tenant-4999'];
  await store.add(...accounts.map((account) => aCall({ account })));
  const find = (search) => queryFacet(store.reader, recently(), { name: 'account', search });
  const { values, total } = await find();
  expect([values.length, values[0], total]).toEqual([50, 'Tenant-4999', 5000]);
  expect(await find('NANT-3210')).toEqual({ values: ['Tenant-3210'], total: 1 });
  expect((await find('Tenant-4')).values[0]).toBe('Tenant-4');
  expect(await find('%')).toEqual({ values: [], total: 0 });
});
