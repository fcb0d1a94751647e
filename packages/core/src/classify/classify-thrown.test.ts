import { expect, it } from 'vitest';
import { classifyThrown } from './classify-thrown.ts';

const fetchFailed = (cause) => new TypeError('fetch failed', { cause: Object.assign(new Error('x'), cause) });

it.each([
  [fetchFailed({ code: 'ENOTFOUND' }), 'network_error dns', false],
  [fetchFailed({ errors: [{ code: 'ECONNREFUSED' }] }), 'network_error connection_refused', false],
  [fetchFailed({ code: 'ETIMEDOUT', syscall: 'connect' }), 'network_error connect_timeout', false],
  [fetchFailed({ code: 'ECONNRESET' }), 'network_error connection_reset', true],
  [fetchFailed({ code: 'UND_ERR_HEADERS_TIMEOUT' }), 'timeout client_timeout', true],
  [fetchFailed({}), 'network_error connection_failed', true],
  [
    { name: 'ThrottlingException', message: 'Wait.', $metadata: { httpStatusCode: 429 } },
    'rate_limited rate_limit',
    true,
  ],
  [{ status: 429, error: { code: 'insufficient_quota' } }, 'quota_exceeded credit_exhausted', true],
  ['a string', 'unknown exception', true],
])('classifies %o', (error, verdict, sent) => {
  const result = classifyThrown(error, 0);
  expect([`${result.failure.category} ${result.failure.reason}`, result.sent]).toEqual([verdict, sent]);
});

it("keeps the message of an app's own exception to itself", () => {
  expect(classifyThrown(new SyntaxError('a private answer'), 0).failure.message).toBe('The client threw SyntaxError');
});
