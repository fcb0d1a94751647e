import { DEFAULT_TEXT } from '@faultscope/simulator';
import { expect, vi } from 'vitest';
import { callWithRetry } from '../index.ts';
import { askVercel, FORMATS } from '../testing/clients.ts';
import { it, timeoutSignal, useFakeTime } from '../testing/fake-time.ts';
import { observe, QUICK, useAgent } from '../testing/harness.ts';

useFakeTime();

useAgent(QUICK);
const target = { provider: 'bedrock', model: 'm', operation: 'job' };
const awsError = (name, httpStatusCode) =>
  Object.assign(new Error('No detail'), { name, $metadata: { httpStatusCode } });

it('retries a function by what it throws, and reads usage from what it returns', async () => {
  const run = vi
    .fn()
    .mockRejectedValueOnce(awsError('ThrottlingException', 429))
    .mockResolvedValue({ usage: { inputTokens: 3, outputTokens: 4 } });
  const { report } = await observe({}, () => callWithRetry(run, target));
  expect(report).toMatchObject({
    ...target,
    outcome: 'rescued',
    retryCount: 1,
    inputTokensEstimated: 3,
    outputTokensReceived: 4,
  });
});

it.for([
  [awsError('AccessDeniedException', 403), 'auth_error'],
  [new RangeError('a bug in the app'), 'unknown'],
])('rethrows %o after one attempt', async ([thrown, category]) => {
  const { error, report } = await observe({}, () => callWithRetry(() => Promise.reject(thrown), target));
  expect([error === thrown, report.errorCategory, report.retryCount]).toEqual([true, category, 0]);
});

it.for([
  [FORMATS['openai-chat'].ask, {}, 4],
  [askVercel, {}, 6],
  [askVercel, { type: 'simple_completion' }, 4],
])('shares its attempts with the fetches inside it', async ([ask, policy, requests], { sim }) => {
  sim.always({ fail: 'provider_unavailable' });
  const { reports } = await observe({}, () => callWithRetry(() => ask(sim), { ...target, ...policy }));
  expect(sim.requests.length).toBe(requests);
  expect(reports).toMatchObject([{ errorCategory: 'provider_unavailable', retryCount: requests - 1 }]);
  sim.always({});
  expect(await callWithRetry(() => ask(sim), target)).toBe(DEFAULT_TEXT);
});

it('ends a wait on abort', async () => {
  const options = { ...target, signal: timeoutSignal(50), retry: { baseDelayMs: 50_000 } };
  const { error, report } = await observe({}, () => callWithRetry(() => Promise.reject(awsError('X', 503)), options));
  expect([error.name, report.outcome, report.retryCount]).toEqual(['TimeoutError', 'failed', 0]);
});
