import { expect, it } from 'vitest';
import { createFailure } from '../taxonomy.ts';
import { decideResend, isStrict } from './decide-resend.ts';

const outage = createFailure('provider_unavailable', 'x', '');
const longThrottle = { ...createFailure('rate_limited', 'x', ''), transient: false, retryAfterMs: 120_000 };

it.each([
  ['a marked resend that an attempt stood in for', {}, 'replay'],
  ['a marked resend that none did', { sends: 4 }, 'attempt'],
  ['an unmarked resend', { marked: false }, 'attempt'],
  ['a throttle that names a long wait', { failure: longThrottle }, 'attempt'],
  ['a spent quota', { marked: false, failure: createFailure('quota_exceeded', 'x', '') }, 'final'],
  ['a strict call', { strict: true, sends: 9 }, 'final'],
  ['a marked resend past totalMs', { outOfTime: true, sends: 9 }, 'final'],
  ['an unmarked one, which may be a new call', { outOfTime: true, marked: false }, 'attempt'],
])('%s', (_name, changes, expected) => {
  const situation = { strict: false, failure: outage, marked: true, sends: 1, wholeAttempts: 4, outOfTime: false };
  expect(decideResend({ ...situation, ...changes })).toBe(expected);
});

it.each([
  [{}, false, false],
  [{ retry: { baseDelayMs: 1, maxWaitMs: 1 } }, false, false],
  [{}, true, true],
  [{ type: 'simple_completion' }, false, true],
  [{ retry: { maxAttempts: 2 } }, false, true],
  [{ retry: { on: [] } }, false, true],
])('%j with side effects %s is strict: %s', (policy, sideEffects, expected) => {
  expect(isStrict(policy, sideEffects)).toBe(expected);
});
