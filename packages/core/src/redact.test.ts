import { expect, it } from 'vitest';
import { redactMessage } from './redact.ts';

it.each([
  ['Incorrect API key provided: hunter2. Try again.', 'Incorrect API key provided: [redacted]. Try again.'],
  ['Bad key sk-proj-abcdef123456', 'Bad key [redacted]'],
  ['POST https://me:pw@example.com/v1?key=abc failed', 'POST https://example.com/v1 failed'],
  ["error parsing tool call: raw='rm -rf', err=bad", 'error parsing tool call: raw=[…], err=bad'],
  ['Ask jo@example.com.', 'Ask [email].'],
  ['Too many tokens: 12 > 10', 'Too many tokens: 12 > 10'],
])('%s', (message, expected) => {
  expect(redactMessage(message)).toBe(expected);
});

it('cuts to 512 well-formed characters', () => {
  const cut = redactMessage('😀'.repeat(5000));
  expect([cut.length, cut.isWellFormed()]).toEqual([512, true]);
});
