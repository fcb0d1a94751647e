import { asObject, type JsonObject, parseJson } from '@faultscope/core';
import { eventLine } from '../event-stream.ts';
import type { AnswerWriter, NeutralAnswer } from '../translation/neutral.ts';

const STOP_REASONS = {
  stop: 'end_turn',
  length: 'max_tokens',
  tool_calls: 'tool_use',
  refused: 'content_filtered',
} as const;

function totals({ inputTokens, cachedTokens, outputTokens }: NeutralAnswer): JsonObject {
  const usage = {
    inputTokens: inputTokens - cachedTokens,
    outputTokens,
    totalTokens: inputTokens + outputTokens,
    cacheReadInputTokens: cachedTokens,
  };
  // Clients require the field, and the other provider gives no such figure.
  return { usage, metrics: { latencyMs: 0 } };
}

export function bedrockAnswerWriter(): AnswerWriter {
  let contentBlockIndex = 0;
  const addToBlock = (delta: JsonObject): string => eventLine('contentBlockDelta', { contentBlockIndex, delta });
  const stopBlock = (): string => eventLine('contentBlockStop', { contentBlockIndex: contentBlockIndex++ });
  return {
    body(answer) {
      const calls = answer.calls.map(({ id, name, arguments: text }) => ({
        toolUse: { toolUseId: id, name, input: asObject(parseJson(text)) },
      }));
      const message = { role: 'assistant', content: answer.text ? [{ text: answer.text }, ...calls] : calls };
      return { output: { message }, stopReason: STOP_REASONS[answer.finish], ...totals(answer) };
    },
    start: () => eventLine('messageStart', { role: 'assistant' }),
    text: (text) => addToBlock({ text }),
    endText: stopBlock,
    startCall: ({ id, name }) =>
      eventLine('contentBlockStart', { contentBlockIndex, start: { toolUse: { toolUseId: id, name } } }),
    callArguments: (input) => addToBlock({ toolUse: { input } }),
    endCall: stopBlock,
    finish: (answer) =>
      eventLine('messageStop', { stopReason: STOP_REASONS[answer.finish] }) + eventLine('metadata', totals(answer)),
  };
}
