import { asNumber, asObject, asObjects, asString, createFailure, type JsonObject, parseJson } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { EVENT_STREAM_TYPE, encodeEventLines, eventLine } from '../event-stream.ts';
import type { WireFormat } from '../wire-format.ts';

/** The exception that a stream may hold for each category. Any other becomes an internal error. */
const STREAM_EXCEPTIONS: Readonly<Record<string, string>> = {
  rate_limited: 'throttlingException',
  quota_exceeded: 'throttlingException',
  model_overloaded: 'serviceUnavailableException',
  provider_unavailable: 'serviceUnavailableException',
  invalid_request: 'validationException',
  context_window_exceeded: 'validationException',
  content_refused: 'validationException',
};

/** Converse takes the schema as JSON text. */
export function outputSchemaOf(request: JsonObject): JsonObject | undefined {
  const format = asObject(asObject(request.outputConfig).textFormat);
  const given = asObject(asObject(format.structure).jsonSchema);
  return format.type === 'json_schema' ? { ...given, schema: parseJson(asString(given.schema) ?? '') } : undefined;
}

function expectations(request: JsonObject): Expectations {
  const tools = asObjects(asObject(request.toolConfig).tools).filter((tool) => !tool.cachePoint);
  const specs = tools.map((tool) => asObject(tool.toolSpec));
  const output = outputSchemaOf(request);
  // A managed prompt, or the model's own fields, can bring tools that `toolConfig` does not list.
  const listsAll =
    specs.every((spec) => spec.name) &&
    !request.promptVariables &&
    !asObject(request.additionalModelRequestFields).tools;
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(asObject(request.inferenceConfig).maxTokens),
    tools: listsAll ? new Map(specs.map((spec) => [String(spec.name), asObject(spec.inputSchema).json])) : undefined,
    json: output && { schema: output.schema },
    sideEffects: false,
  };
}

function readUsage(usage: JsonObject, answer: Answer): void {
  answer.countTokens(undefined, usage.outputTokens, usage.cacheReadInputTokens, usage.cacheWriteInputTokens);
  // Bedrock's input count leaves cached tokens out; the GenAI conventions include them.
  const fresh = asNumber(usage.inputTokens);
  if (fresh !== undefined) answer.inputTokens = fresh + (answer.cacheReadTokens ?? 0) + (answer.cacheWriteTokens ?? 0);
}

function readStop(reason: string | undefined, answer: Answer): void {
  if (!reason) return;
  answer.finish(reason);
  if (reason === 'guardrail_intervened' || reason === 'content_filtered')
    answer.refuse('content_filter', `A content filter stopped the answer: ${reason}`);
  else if (reason === 'refusal') answer.refuse('refusal', 'The model refused to answer');
  else if (reason === 'max_tokens' || reason === 'model_context_window_exceeded') answer.truncated = true;
  else if (reason === 'malformed_tool_use')
    answer.failure ??= createFailure('invalid_tool_call', 'malformed_call', 'The model wrote a malformed tool call');
  else if (reason === 'malformed_model_output')
    answer.failure ??= createFailure('malformed_structured_output', 'invalid_json', "The model's output is malformed");
}

/** A whole block, or the start of one in a stream. */
function readBlock(block: JsonObject, index: number, answer: Answer): void {
  const use = asObject(block.toolUse);
  answer.addMark(use.toolUseId);
  if (block.toolUse && use.type !== 'server_tool_use') {
    const input = JSON.stringify(use.input ?? {});
    answer.addToolCall(index, use.name, input === '{}' ? '' : input, (json) => {
      use.input = JSON.parse(json);
    });
  } else if (block.toolUse || block.toolResult) {
    // A hosted tool: the text before it was commentary, not the output.
    answer.hasContent = true;
    answer.text = '';
  } else if (block.reasoningContent) readReasoning(asObject(block.reasoningContent), answer);
  else if (block.citationsContent)
    for (const cited of asObjects(asObject(block.citationsContent).content)) answer.addText(cited.text);
  else if (typeof block.text === 'string') answer.addText(block.text);
  else answer.hasContent ||= Object.keys(block).length > 0;
}

function readReasoning(reasoning: JsonObject, answer: Answer): void {
  const { text, signature } = asObject(reasoning.reasoningText ?? reasoning);
  answer.addOutput(text);
  answer.addMark(signature ?? reasoning.redactedContent);
  if (reasoning.redactedContent) answer.hasContent = true;
}

function readBody(body: JsonObject, answer: Answer): void {
  // AWS's errors are a bare `message`, which only the missing output tells from an answer.
  if (!body.output && typeof body.message === 'string') answer.error = body;
  const message = asObject(asObject(body.output).message);
  const blocks = asObjects(message.content);
  answer.identify(undefined, asObject(asObject(body.trace).promptRouter).invokedModelId);
  readUsage(asObject(body.usage), answer);
  for (const [index, block] of blocks.entries()) readBlock(block, index, answer);
  readStop(asString(body.stopReason), answer);
  answer.rewriteText = (text) => {
    message.content = [...blocks.filter((block) => block.text === undefined), { text }];
  };
}

function readDelta({ contentBlockIndex, delta }: JsonObject, answer: Answer): void {
  const index = asNumber(contentBlockIndex) ?? 0;
  const { text, toolUse, reasoningContent } = asObject(delta);
  if (answer.toolCalls.has(index) && toolUse) answer.addToolCall(index, undefined, asObject(toolUse).input);
  else if (reasoningContent) readReasoning(asObject(reasoningContent), answer);
  else answer.addText(text);
}

function readEvent(event: JsonObject, answer: Answer): void {
  if (event.contentBlockDelta) readDelta(asObject(event.contentBlockDelta), answer);
  else if (event.contentBlockStart) {
    const { start, contentBlockIndex } = asObject(event.contentBlockStart);
    readBlock(asObject(start), asNumber(contentBlockIndex) ?? 0, answer);
  } else if (event.contentBlockStop)
    answer.endToolCall(asNumber(asObject(event.contentBlockStop).contentBlockIndex) ?? 0);
  else if (event.messageStop) readStop(asString(asObject(event.messageStop).stopReason), answer);
  else if (event.metadata) {
    const { usage, trace } = asObject(event.metadata);
    readUsage(asObject(usage), answer);
    answer.identify(undefined, asObject(asObject(trace).promptRouter).invokedModelId);
    if (answer.complete) answer.end();
  }
}

function storedState(request: JsonObject): string | undefined {
  const isInS3 = (block: JsonObject): unknown =>
    asObject(asObject(block.image ?? block.document ?? block.video ?? block.audio).source).s3Location;
  const blocks = asObjects(request.messages)
    .flatMap((message) => asObjects(message.content))
    .flatMap((block) => [block, ...asObjects(asObject(block.toolResult).content)]);
  if (blocks.some(isInS3)) return 'an S3 location';
  if (request.guardrailConfig) return 'a guardrail';
  return request.promptVariables ? 'a managed prompt' : undefined;
}

function errorEvent({ type, message }: JsonObject): string {
  const name = /^[a-z]\w*Exception$/.test(String(type)) ? String(type) : STREAM_EXCEPTIONS[String(type)];
  return eventLine(name ?? 'internalServerException', { message });
}

export const bedrock: WireFormat = {
  name: 'bedrock',
  recognises: (answer) => Boolean(answer.messageStart ?? (answer.stopReason && asObject(answer.output).message)),
  expectations,
  storedState,
  readBody,
  readEvent,
  errorEvent,
  framing: { contentType: EVENT_STREAM_TYPE, encode: encodeEventLines },
};
