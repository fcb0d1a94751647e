import { EventStreamCodec } from '@smithy/core/event-streams';
import { type Json, parseObject } from '../json.ts';
import type { ErrorKind } from '../reply.ts';
import { bedrockRefusal } from '../rules/bedrock.ts';
import { argumentPieces, pieces, type SimulatedAnswer, type SimulatedFormat, type StreamScript } from './format.ts';

const ERRORS: Record<ErrorKind, [status: number, type: string, message: string]> = {
  auth_error: [403, 'UnrecognizedClientException', 'The security token included in the request is invalid.'],
  billing_error: [403, 'AccessDeniedException', 'Model access is denied: a valid payment method must be provided.'],
  quota_exceeded: [429, 'ThrottlingException', 'Too many tokens per day, please wait before trying again.'],
  rate_limited: [429, 'ThrottlingException', 'Too many requests, please wait before trying again.'],
  model_overloaded: [429, 'ModelNotReadyException', 'The model is not ready to serve inference requests.'],
  provider_unavailable: [503, 'ServiceUnavailableException', 'Bedrock is unable to process your request.'],
  timeout: [408, 'ModelTimeoutException', 'Model has timed out in processing the request.'],
  context_window_exceeded: [400, 'ValidationException', 'Input is too long for requested model.'],
  content_refused: [400, 'ValidationException', 'Output blocked by content filtering policy'],
  model_not_found: [400, 'ValidationException', 'The provided model identifier is invalid.'],
  invalid_request: [400, 'ValidationException', 'A parameter is out of range.'],
};

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);

/** One binary message, with a character for each byte. */
function frame(type: string, payload: Json, kind: 'event' | 'exception' = 'event'): string {
  const message = codec.encode({
    headers: {
      [`:${kind}-type`]: { type: 'string', value: type },
      ':content-type': { type: 'string', value: 'application/json' },
      ':message-type': { type: 'string', value: kind },
    },
    body: Buffer.from(JSON.stringify(payload)),
  });
  return Buffer.from(message).toString('latin1');
}

function stopReason({ finish, toolCalls }: SimulatedAnswer): string {
  if (finish === 'stop') return toolCalls.length > 0 ? 'tool_use' : 'end_turn';
  return { length: 'max_tokens', content_filter: 'guardrail_intervened', refusal: 'content_filtered' }[finish];
}

const totals = ({ inputTokens, outputTokens }: SimulatedAnswer): Json => ({
  usage: { inputTokens, outputTokens, totalTokens: inputTokens + outputTokens },
  metrics: { latencyMs: 1 },
});

const toolUseId = ({ serial }: SimulatedAnswer, index: number): string => `tooluse_${serial}_${index}`;

function body(answer: SimulatedAnswer): Json {
  const content = [
    ...(answer.reasoning ? [{ reasoningContent: { reasoningText: answer.reasoning } }] : []),
    ...(answer.text ? [{ text: answer.text }] : []),
    ...answer.toolCalls.map((call, index) => ({
      toolUse: { toolUseId: toolUseId(answer, index), name: call.name, input: parseObject(call.arguments) },
    })),
  ];
  return { output: { message: { role: 'assistant', content } }, stopReason: stopReason(answer), ...totals(answer) };
}

function stream(answer: SimulatedAnswer): StreamScript {
  const { text, signature } = answer.reasoning ?? {};
  // Only a tool call's block has a start event.
  const blocks: { start?: Json; deltas: Json[] }[] = [
    ...(answer.reasoning ? [{ deltas: [{ reasoningContent: { text } }, { reasoningContent: { signature } }] }] : []),
    ...(answer.text ? [{ deltas: pieces(answer.text).map((text) => ({ text })) }] : []),
    ...answer.toolCalls.map((call, index) => ({
      start: { toolUse: { toolUseId: toolUseId(answer, index), name: call.name } },
      deltas: argumentPieces(call.arguments).map((input) => ({ toolUse: { input } })),
    })),
  ];
  const content = blocks.flatMap(({ start, deltas }, contentBlockIndex) => {
    const frames = [
      ...(start ? [frame('contentBlockStart', { contentBlockIndex, start })] : []),
      ...deltas.map((delta) => frame('contentBlockDelta', { contentBlockIndex, delta })),
    ];
    return frames.with(-1, frames.at(-1) + frame('contentBlockStop', { contentBlockIndex }));
  });
  return {
    opening: [frame('messageStart', { role: 'assistant' })],
    content,
    closing: [frame('messageStop', { stopReason: stopReason(answer) }), frame('metadata', totals(answer))],
  };
}

export const bedrock: SimulatedFormat = {
  api: 'bedrock',
  path: /\/model\/.+\/converse(-stream)?$/,
  refusal: bedrockRefusal,
  keepAlive: '',
  binaryStreamType: 'application/vnd.amazon.eventstream',
  requestIdHeader: 'x-amzn-requestid',
  body,
  stream,
  error(kind, detail) {
    const [status, type, message] = ERRORS[kind];
    return { status, headers: { 'x-amzn-errortype': type }, body: { message: detail.message ?? message } };
  },
  errorEvent({ headers, body }) {
    const type = headers?.['x-amzn-errortype'] ?? '';
    return frame(type.charAt(0).toLowerCase() + type.slice(1), body, 'exception');
  },
};
