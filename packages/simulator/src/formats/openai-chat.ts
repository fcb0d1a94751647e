import { hash } from 'node:crypto';
import { type Json, object } from '../json.ts';
import { openaiChatRefusal } from '../rules/openai.ts';
import {
  argumentPieces,
  dataFrame,
  pieces,
  type SimulatedAnswer,
  type SimulatedFormat,
  type StreamScript,
} from './format.ts';
import { openaiError } from './openai-errors.ts';

const envelope = (answer: SimulatedAnswer, kind: string): Json => ({
  id: `chatcmpl-${answer.serial}`,
  object: kind,
  created: Math.floor(Date.now() / 1000),
  model: answer.model,
});

function callId({ serial, shortCallIds }: SimulatedAnswer, index: number): string {
  const id = `call_${serial}_${index}`;
  return shortCallIds ? hash('sha256', id).slice(0, 9) : id;
}

/** Gemini's OpenAI route signs the first call of each step. */
const signed = ({ reasoning }: SimulatedAnswer, index: number): Json =>
  index === 0 && reasoning?.signature ? { extra_content: { google: { thought_signature: reasoning.signature } } } : {};

function usage({ inputTokens, outputTokens }: SimulatedAnswer): Json {
  return { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens };
}

function finishReason({ finish, toolCalls }: SimulatedAnswer): string {
  if (finish === 'length' || finish === 'content_filter') return finish;
  return toolCalls.length > 0 ? 'tool_calls' : 'stop';
}

function body(answer: SimulatedAnswer): Json {
  const refused = answer.finish === 'refusal';
  const calls = answer.toolCalls.map((call, index) => ({
    id: callId(answer, index),
    type: 'function',
    function: call,
    ...signed(answer, index),
  }));
  const message = {
    role: 'assistant',
    content: (!refused && answer.text) || null,
    reasoning_content: answer.reasoning?.text,
    refusal: refused ? answer.text : null,
    tool_calls: calls.length > 0 ? calls : undefined,
  };
  return {
    ...envelope(answer, 'chat.completion'),
    choices: [{ index: 0, message, finish_reason: finishReason(answer) }],
    usage: usage(answer),
  };
}

function stream(answer: SimulatedAnswer, request: Json): StreamScript {
  const head = envelope(answer, 'chat.completion.chunk');
  const chunk = (delta: Json, reason: string | null = null): string =>
    dataFrame({ ...head, choices: [{ index: 0, delta, finish_reason: reason }] });
  const calls = answer.toolCalls.flatMap((call, index) => [
    chunk({
      tool_calls: [
        {
          index,
          id: callId(answer, index),
          type: 'function',
          function: { name: call.name, arguments: '' },
          ...signed(answer, index),
        },
      ],
    }),
    ...argumentPieces(call.arguments).map((piece) =>
      chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
    ),
  ]);
  const usageChunk = object(request.stream_options).include_usage
    ? [dataFrame({ ...head, choices: [], usage: usage(answer) })]
    : [];
  return {
    opening: [chunk({ role: 'assistant', content: '' })],
    content: [
      ...pieces(answer.reasoning?.text ?? '').map((piece) => chunk({ reasoning_content: piece })),
      ...pieces(answer.text).map((piece) => chunk({ [answer.finish === 'refusal' ? 'refusal' : 'content']: piece })),
      ...calls,
    ],
    closing: [chunk({}, finishReason(answer)), ...usageChunk, 'data: [DONE]\n\n'],
  };
}

export const openaiChat: SimulatedFormat = {
  api: 'openai-chat',
  path: /\/chat\/completions$/,
  refusal: openaiChatRefusal,
  keepAlive: ': keep-alive\n\n',
  requestIdHeader: 'x-request-id',
  body,
  stream,
  error: openaiError,
  errorEvent: (error) => dataFrame(error.body),
};
