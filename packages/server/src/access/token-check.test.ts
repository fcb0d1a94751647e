import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { TokenCheck } from './token-check.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

async function timed(check, token, address) {
  const start = Date.now();
  const verdict = check.verify(token, address);
  await vi.runAllTimersAsync();
  return [await verdict, Date.now() - start];
}

it('slows one address for a minute after ten failures, and still takes the right token', async () => {
  const check = new TokenCheck('secret');
  for (let count = 0; count < 10; count++) expect(await timed(check, 'guess', 'a')).toEqual(['wrong', 0]);
  expect(await timed(check, 'guess', 'a')).toEqual(['throttled', 1000]);
  expect(await timed(check, 'secret', 'a')).toEqual(['right', 1000]);
  expect(await timed(check, 'guess', 'a')).toEqual(['throttled', 1000]);
  expect(await timed(check, 'secret', 'b')).toEqual(['right', 0]);
  vi.advanceTimersByTime(60_000);
  expect(await timed(check, 'guess', 'a')).toEqual(['wrong', 0]);
});

it('does not count requests without a token', async () => {
  const check = new TokenCheck('secret');
  for (let count = 0; count < 20; count++) await check.verify(undefined, 'a');
  expect(await timed(check, 'secret', 'a')).toEqual(['right', 0]);
});
