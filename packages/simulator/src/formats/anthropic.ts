import { type Json, parseObject } from '../json.ts';
import type { ErrorKind } from '../reply.ts';
import { anthropicRefusal } from '../rules/anthropic.ts';
import {
  argumentPieces,
  namedFrame,
  pieces,
  type SimulatedAnswer,
  type SimulatedFormat,
  type StreamScript,
} from './format.ts';

const ERRORS: Record<ErrorKind, [status: number, type: string, message: string]> = {
  auth_error: [401, 'authentication_error', 'invalid x-api-key'],
  billing_error: [400, 'invalid_request_error', 'This organization has been disabled.'],
  quota_exceeded: [400, 'invalid_request_error', 'Your credit balance is too low.'],
  rate_limited: [429, 'rate_limit_error', 'This would exceed your rate limit of 50 requests per minute.'],
  model_overloaded: [529, 'overloaded_error', 'Overloaded'],
  provider_unavailable: [503, 'api_error', 'The service is unavailable.'],
  timeout: [504, 'timeout_error', 'The request timed out.'],
  context_window_exceeded: [400, 'invalid_request_error', 'prompt is too long: 250000 tokens > 200000 maximum'],
  content_refused: [400, 'invalid_request_error', 'Blocked by the content filtering policy'],
  model_not_found: [404, 'not_found_error', 'model: unknown'],
  invalid_request: [400, 'invalid_request_error', 'A parameter is out of range.'],
};

function stopReason({ finish, toolCalls }: SimulatedAnswer): string {
  if (finish === 'stop') return toolCalls.length > 0 ? 'tool_use' : 'end_turn';
  return finish === 'length' ? 'max_tokens' : 'refusal';
}

const toolUse = ({ serial }: SimulatedAnswer, index: number, name: string, input: Json): Json => ({
  type: 'tool_use',
  id: `toolu_${serial}_${index}`,
  name,
  input,
});

function body(answer: SimulatedAnswer): Json {
  const calls = answer.toolCalls.map((call, index) => toolUse(answer, index, call.name, parseObject(call.arguments)));
  const { reasoning, text } = answer;
  const thinking = reasoning ? [{ type: 'thinking', thinking: reasoning.text, signature: reasoning.signature }] : [];
  return {
    id: `msg_${answer.serial}`,
    type: 'message',
    role: 'assistant',
    model: answer.model,
    content: [...thinking, ...(text ? [{ type: 'text', text }] : []), ...calls],
    stop_reason: stopReason(answer),
    stop_sequence: null,
    usage: { input_tokens: answer.inputTokens, output_tokens: answer.outputTokens },
  };
}

function stream(answer: SimulatedAnswer): StreamScript {
  const start = (index: number, block: Json): string =>
    namedFrame({ type: 'content_block_start', index, content_block: block });
  const delta = (index: number, fields: Json): string =>
    namedFrame({ type: 'content_block_delta', index, delta: fields });
  const stop = (index: number): string => (index < 0 ? '' : namedFrame({ type: 'content_block_stop', index }));
  const { reasoning } = answer;
  const textAt = reasoning ? 1 : 0;
  const firstCall = textAt + (answer.text ? 1 : 0);
  const textStart = answer.text ? [stop(textAt - 1) + start(textAt, { type: 'text', text: '' })] : [];
  const thinking = reasoning
    ? [
        ...pieces(reasoning.text ?? '').map((piece) => delta(0, { type: 'thinking_delta', thinking: piece })),
        delta(0, { type: 'signature_delta', signature: reasoning.signature }) + textStart.join(''),
      ]
    : [];
  const message = {
    ...body(answer),
    content: [],
    stop_reason: null,
    usage: { input_tokens: answer.inputTokens, output_tokens: 1 },
  };
  const calls = answer.toolCalls.flatMap((call, position) => [
    stop(firstCall + position - 1) + start(firstCall + position, toolUse(answer, position, call.name, {})),
    ...argumentPieces(call.arguments).map((piece) =>
      delta(firstCall + position, { type: 'input_json_delta', partial_json: piece }),
    ),
  ]);
  return {
    opening: [
      namedFrame({ type: 'message_start', message }),
      ...(reasoning ? [start(0, { type: 'thinking', thinking: '', signature: '' })] : textStart),
    ],
    content: [...thinking, ...pieces(answer.text).map((text) => delta(textAt, { type: 'text_delta', text })), ...calls],
    closing: [
      stop(firstCall + answer.toolCalls.length - 1) +
        namedFrame({
          type: 'message_delta',
          delta: { stop_reason: stopReason(answer), stop_sequence: null },
          usage: { output_tokens: answer.outputTokens },
        }),
      namedFrame({ type: 'message_stop' }),
    ],
  };
}

export const anthropic: SimulatedFormat = {
  api: 'anthropic',
  path: /\/messages$/,
  refusal: anthropicRefusal,
  keepAlive: namedFrame({ type: 'ping' }),
  requestIdHeader: 'request-id',
  body,
  stream,
  error(kind, detail) {
    const [status, type, message] = ERRORS[kind];
    return { status, body: { type: 'error', error: { type, message: detail.message ?? message } } };
  },
  errorEvent: (error) => namedFrame(error.body),
};
