import { expect, it } from 'vitest';
import { BUILT_IN_RULES } from '../../config/built-in-rules.ts';
import { groupByQuery, partOf } from './group-by-query.ts';

const { quota_spike: quota, auth_errors: auth, failure_rate: rate } = BUILT_IN_RULES;

it('joins only the counts that read the same rows, and gives each its own categories back', () => {
  const apart = [{ ...auth, windowMs: 1000 }, { ...auth, filters: { ...auth.filters, service: ['a'] } }, rate];
  const [joined, ...others] = groupByQuery([quota, ...apart, auth]);
  expect([joined.rules, joined.query.filters]).toEqual([[quota, auth], { category: ['quota_exceeded', 'auth_error'] }]);
  expect(others.map(({ query }) => query)).toEqual(apart);
  const measured = [{ category: 'quota_exceeded' }, { category: 'auth_error' }];
  expect([partOf(auth, measured), partOf(rate, measured)]).toEqual([[measured[1]], measured]);
});
