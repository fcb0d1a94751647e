import { expect, it } from 'vitest';
import { explainBlocker } from './explain-blocker.ts';

it.each([
  ['provider_state', 'the request holds a file id', 'the request holds a file id', expect.stringContaining('store')],
  ['no_vision', '', 'the target cannot read images', expect.stringContaining('vision')],
  ['of_a_newer_agent', '', 'of_a_newer_agent', undefined],
  ['', '', 'no reason was recorded', undefined],
])('explains %j with the detail %j', (reason, detail, says, setting) => {
  expect(explainBlocker({ reason, detail })).toEqual({ says, setting });
});
