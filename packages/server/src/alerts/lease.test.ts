import { expect, it } from 'vitest';
import { useStore } from '../../../store/src/testing/stores.ts';
import { LEASE_MS, Lease } from './lease.ts';

const store = useStore();
let now = Date.now();
const join = (skewMs = 0) => new Lease(store.control, () => now + skewMs);

async function round(...leases) {
  now += 2000;
  return Promise.all(leases.map((lease) => lease.renew()));
}

it('picks one of two servers that start together', async () => {
  const both = [join(), join()];
  expect(await round(...both)).toEqual([false, false]);
  expect((await round(...both)).toSorted()).toEqual([false, true]);
});

it('keeps the leader when a server with a slow clock joins, and hands over on a clean stop', async () => {
  const [first, second] = [join(), join(-5000)];
  await round(first);
  await round(first, second);
  expect(await round(first, second)).toEqual([true, false]);
  await first.release();
  expect(await round(second)).toEqual([true]);
});

it('takes over from a server that froze, which does not lead again on waking', async () => {
  const [frozen, next] = [join(), join()];
  await round(frozen);
  const led = [];
  for (let waited = 0; waited <= LEASE_MS; waited += 2000) led.push(...(await round(next)));
  expect(led).toEqual([...Array(7).fill(false), true]);
  await round(frozen, next);
  expect(await round(frozen, next)).toEqual([false, true]);
});
