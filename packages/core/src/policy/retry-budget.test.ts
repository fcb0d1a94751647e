import { expect, it } from 'vitest';
import { RetryBudget } from './retry-budget.ts';

function spend(budget, now) {
  let retries = 0;
  for (; retries < 1000 && budget.hasRoom(now); retries++) budget.countRetry(now);
  return retries;
}

it('allows 10 retries in 10 s, or a fifth of the calls where that is more', () => {
  const budget = new RetryBudget();
  expect(spend(budget, 0)).toBe(10);
  expect(spend(budget, 9000)).toBe(0);
  for (let call = 0; call < 200; call++) budget.countCall(10_000);
  expect(spend(budget, 10_000)).toBe(40);
});
