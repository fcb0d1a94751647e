import { expect, it } from 'vitest';
import { createFailure } from '../taxonomy.ts';
import { Circuit } from './circuit.ts';

function after(...categories) {
  const circuit = new Circuit();
  for (const category of categories) circuit.attemptEnded(category && createFailure(category, '', ''), 0);
  return circuit;
}

it.each([
  [['quota_exceeded'], 'quota_exceeded'],
  [['timeout', 'timeout'], undefined],
  [['timeout', 'network_error', 'model_overloaded'], 'model_overloaded'],
  [['timeout', 'timeout', undefined, 'timeout'], undefined],
  [['invalid_request', 'invalid_request', 'invalid_request'], undefined],
])('after %j is blocked by %s', (categories, expected) => {
  expect(after(...categories).blockedBy(1)?.category).toBe(expected);
});

it('lets one probe through after the cooldown, and closes if that succeeds', () => {
  const circuit = after('billing_error');
  expect([circuit.blockedBy(29_999)?.category, circuit.blockedBy(30_000)]).toEqual(['billing_error', undefined]);
  circuit.attemptStarted(30_000);
  expect(circuit.blockedBy(30_001)).toBeDefined();
  circuit.attemptEnded(undefined, 30_002);
  expect(circuit.blockedBy(30_003)).toBeUndefined();
});
