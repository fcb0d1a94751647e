import { expect, it } from 'vitest';
import { Answer } from '../formats/answer.ts';
import { liveStreamState } from './live-stream-state.ts';

it('follows the answer, and survives being copied', () => {
  const answer = new Answer();
  const state = liveStreamState(() => ({ answer, requestId: 'req_1' }));
  answer.addText('Half');
  const expected = {
    startedAt: state.startedAt,
    requestId: 'req_1',
    receivedTokens: 1,
    partialText: 'Half',
    completed: false,
  };
  expect([{ ...state }, structuredClone(state)]).toEqual([expected, expected]);
});
