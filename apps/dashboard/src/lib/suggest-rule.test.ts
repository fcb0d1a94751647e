import { runInNewContext } from 'node:vm';
import { classifyErrorResponse } from '@faultscope/core';
import { expect, it } from 'vitest';
import { suggestRule } from './suggest-rule.ts';

it.each([
  ['Shard 12 of pool/a (west) is resting.', 'Shard […] of pool/a (west) is resting.'],
  ['Bad */ "text"\nhere', 'Bad */ "text"\nhere'],
  ['', 'HTTP […]'],
])('gives a rule that matches %j when pasted', (original, message) => {
  const provider = 'my "host"';
  const rules = runInNewContext(`[${suggestRule({ provider, status: 400, message, category: 'timeout' })}]`);
  const response = { status: 400, headers: {}, body: { message: original }, provider, rules };
  expect(classifyErrorResponse(response, 0).category).toBe('timeout');
});
