import { expect, it } from 'vitest';
import { Answer } from '../formats/answer.ts';
import { gemini } from '../formats/gemini/format.ts';
import { StreamInspector } from './stream-inspector.ts';

const push = (inspector, text) => inspector.splitter.push(Buffer.from(text)).map((piece) => inspector.read(piece));

it("sees content in Gemini's streamed array before the array ends", () => {
  const answer = new Answer();
  const head = { url: '', status: 200, headers: new Headers({ 'content-type': 'application/json' }) };
  const inspector = new StreamInspector(head, gemini, answer);
  push(inspector, '[{"candidates":[{"content":{"parts":[{"text":"Hi"}]}}]}');
  expect(answer.hasContent).toBe(true);
  push(inspector, ',{"candidates":[{"finishReason":"STOP"}]}]');
  expect([inspector.verdict(), answer.text]).toEqual([undefined, 'Hi']);
});

it('gives up on an event of endless lines, and blames nobody', () => {
  const inspector = new StreamInspector({ url: '', status: 200, headers: new Headers() }, gemini, new Answer());
  push(inspector, `data: ${'x'.repeat(1000)}\n`.repeat(5000));
  expect([inspector.abandoned, inspector.verdict()]).toEqual([true, undefined]);
});
