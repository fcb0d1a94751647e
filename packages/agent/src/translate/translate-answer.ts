import type { JsonObject } from '@faultscope/core';
import { estimateInputTokens } from '@faultscope/core';
import type { AnswerTranslation } from '../call/attempt.ts';
import { mintId } from '../fallback/foreign-ids.ts';
import type { Answer } from '../formats/answer.ts';
import type { AnswerWriter, Codec, NeutralAnswer } from './neutral.ts';

function finishOf(answer: Answer): NeutralAnswer['finish'] {
  if (answer.failure?.category === 'content_refused') return 'refused';
  if (answer.truncated) return 'length';
  return answer.toolCalls.size > 0 ? 'tool_calls' : 'stop';
}

/**
 * Writes a target's answer in the caller's format. It works from the `Answer` that inspection fills in, so no format
 * is read twice. Text is passed on as it comes; tool calls follow whole, at the end.
 */
export function translateAnswer(codec: Codec, request: JsonObject, model: string, answer: Answer): AnswerTranslation {
  let writer: AnswerWriter | undefined;
  let [text, unsent] = ['', ''];
  answer.onText = (delta) => {
    text += delta;
    unsent += delta;
  };
  const neutral = (): NeutralAnswer => ({
    text,
    calls: [...answer.toolCalls.values()].map((call) => ({
      type: 'call',
      id: mintId('call'),
      name: call.name,
      arguments: call.arguments,
    })),
    finish: finishOf(answer),
    inputTokens: answer.inputTokens ?? estimateInputTokens(request),
    cachedTokens: answer.cacheReadTokens ?? 0,
    outputTokens: answer.receivedTokens,
  });
  const newWriter = (): AnswerWriter => codec.answerWriter(request, answer.model || model);

  function frames(): string {
    let written = '';
    if (!writer) {
      writer = newWriter();
      written = writer.start(neutral());
    }
    if (unsent) written += writer.text(unsent);
    unsent = '';
    return written;
  }
  return {
    frames,
    lastFrames: () => frames() + writer?.finish(neutral()),
    body: () => JSON.stringify(newWriter().body(neutral())),
  };
}
