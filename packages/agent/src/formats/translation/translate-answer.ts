import { estimateInputTokens, type JsonObject, type LlmFailure } from '@faultscope/core';
import { Answer } from '../answer.ts';
import { mintId } from './mint-id.ts';
import type { AnswerWriter, Codec, NeutralAnswer } from './neutral.ts';

/** A target's answer in the caller's format. */
export interface AnswerTranslation {
  /** The target's answer is to be read into this. */
  readonly answer: Answer;
  /** What has arrived since the last time, as frames of a stream. */
  frames(): string;
  lastFrames(): string;
  body(): string;
  /**
   * Whether the caller's format would pass this failed answer off as a sound one: as a plain stop, or as a tool call
   * with no arguments. Such an answer must not be completed for the app.
   */
  hides(failure: LlmFailure): boolean;
}

function finishOf(answer: Answer): NeutralAnswer['finish'] {
  if (answer.failure?.category === 'content_refused') return 'refused';
  if (answer.truncated) return 'length';
  return answer.toolCalls.size > 0 ? 'tool_calls' : 'stop';
}

/**
 * Writes a target's answer in the caller's format. It works from the `Answer` that inspection fills in, so no format
 * is read twice. Text is passed on as it comes; tool calls follow whole, at the end.
 */
export function translateAnswer(codec: Codec, request: JsonObject, model: string): AnswerTranslation {
  let writer: AnswerWriter | undefined;
  let [text, unsent] = ['', ''];
  const answer = new Answer({
    onText(delta) {
      text += delta;
      unsent += delta;
    },
  });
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
    answer,
    hides({ category, reason }) {
      const brokenArguments = category === 'invalid_tool_call' && reason === 'invalid_json';
      return (
        category !== 'content_refused' && Boolean(answer.failure || (codec.argumentsAreObjects && brokenArguments))
      );
    },
    frames,
    lastFrames: () => frames() + writer?.finish(neutral()),
    body: () => JSON.stringify(newWriter().body(neutral())),
  };
}
