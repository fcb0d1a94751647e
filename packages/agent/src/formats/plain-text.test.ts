import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { anthropic } from './anthropic/format.ts';
import { openaiChat } from './openai-chat/format.ts';
import { openaiResponses } from './openai-responses/format.ts';

const chatEvent = (content, choice, rest) => ({
  id: 'chatcmpl-1',
  object: 'chat.completion.chunk',
  created: 1,
  model: 'm',
  system_fingerprint: null,
  choices: [{ index: 0, delta: { content }, logprobs: null, finish_reason: null, ...choice }],
  usage: null,
  obfuscation: 'x',
  ...rest,
});
const responsesEvent = (delta, type = 'response.output_text.delta') => ({
  type,
  sequence_number: 4,
  item_id: 'msg_1',
  output_index: 0,
  content_index: 0,
  delta,
  logprobs: [],
});
const anthropicEvent = (text) => ({ type: 'content_block_delta', index: 0, delta: { type: 'text_delta', text } });

describe.each([
  ['openai-chat', openaiChat, chatEvent],
  ['openai-responses', openaiResponses, responsesEvent],
  ['anthropic', anthropic, anthropicEvent],
])('%s', (_, format, eventOf) => {
  it('reads any text as JSON.parse would', () => {
    const texts = fc.oneof(fc.string({ unit: 'binary' }), fc.json({ maxDepth: 1 }));
    fc.assert(
      fc.property(texts, (text) => format.plainText(JSON.stringify(eventOf(text))) === text),
      { seed: 7 },
    );
  });
});

it.each([
  [openaiChat, chatEvent('a', { finish_reason: 'stop' })],
  [openaiChat, chatEvent('a', { index: 1 })],
  [openaiChat, chatEvent('a', { delta: { content: 'a', refusal: 'No' } })],
  [openaiChat, chatEvent('a', {}, { usage: { completion_tokens: 1 } })],
  [openaiChat, chatEvent('a', {}, { error: 'Overloaded' })],
  [openaiChat, chatEvent('a', {}, { object: 'error' })],
  [openaiResponses, responsesEvent('a', 'response.refusal.delta')],
  [anthropic, { ...anthropicEvent('a'), error: 'Overloaded' }],
])('leaves an event that says more to the parser (%#)', (format, event) => {
  expect(format.plainText(JSON.stringify(event))).toBeUndefined();
});
