// Answers that arrive whole, with a 200, and are of no use to the app. A false alarm is worse than a miss.
import { createFailure, type LlmFailure } from '@faultscope/core';
import type { Answer } from '../formats/answer.ts';
import type { Expectations } from '../model/request.ts';
import { endsInRepetition } from './repetition.ts';
import { isToolCallAsText } from './tool-call-as-text.ts';

/** A request with a limit this low is a health check, and expects no text. */
const PING_TOKENS = 16;
/** A server with no reasoning parser leaves the reasoning in the text. */
const UNCLOSED_REASONING = /^\s*<think(ing)?>(?![\s\S]*<\/think)/;

const EMPTY = createFailure('provider_unavailable', 'empty_answer', 'The answer has no output and no usage');
const SPENT_ON_REASONING = createFailure(
  'invalid_request',
  'reasoning_spent_limit',
  'The output limit was spent on reasoning, with nothing visible',
);
const ONLY_REASONING = createFailure('unknown', 'only_reasoning', 'The model reasoned, then stopped with no answer');
const CALL_AS_TEXT = createFailure('invalid_tool_call', 'tool_call_as_text', 'The model wrote a tool call as text');
const CALL_MISSING = createFailure(
  'invalid_tool_call',
  'missing_tool_call',
  'The finish reason says that a tool was called, and the answer has no call',
);
const CALL_OMITTED = createFailure(
  'invalid_tool_call',
  'required_tool_not_called',
  'The request required a tool call, and the answer has none',
);
const REPETITION = createFailure('unknown', 'repetition', 'The model repeated one phrase until the output limit');

const isOnlyText = (answer: Answer): boolean =>
  answer.toolCalls.size === 0 && !answer.hasOtherOutput && !answer.unfinished;

/** The verdict on an answer that shows the app nothing. */
export function checkBlank({ maySayNothing }: Expectations, answer: Answer): LlmFailure | undefined {
  if (!isOnlyText(answer)) return undefined;
  const isBlank = answer.text.trim() === '';
  if (answer.truncated) {
    const showsNothing = isBlank || UNCLOSED_REASONING.test(answer.text);
    return showsNothing && answer.receivedTokens > PING_TOKENS ? SPENT_ON_REASONING : undefined;
  }
  if (!isBlank || maySayNothing || answer.announcesToolCall) return undefined;
  if (answer.hasReasoning) return ONLY_REASONING;
  return answer.inputTokens || answer.outputTokens ? undefined : EMPTY;
}

/** The verdict on a text that stands where a tool call should. */
export function checkToolUse({ tools, toolChoice, json }: Expectations, answer: Answer): LlmFailure | undefined {
  if (!isOnlyText(answer)) return undefined;
  if (tools?.size && toolChoice !== 'none' && !json && isToolCallAsText(answer.text, tools)) return CALL_AS_TEXT;
  if (answer.truncated) return undefined;
  if (answer.announcesToolCall) return CALL_MISSING;
  return toolChoice === 'required' && tools?.size ? CALL_OMITTED : undefined;
}

export function checkRepetition(answer: Answer): LlmFailure | undefined {
  return answer.truncated && endsInRepetition(answer.text) ? REPETITION : undefined;
}
