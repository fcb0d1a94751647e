import { asNumber, asObject, asObjects, asString, type JsonObject, parseJson } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { EVENT_STREAM_TYPE, encodeEventLines, eventLine } from '../event-stream.ts';
import { toolChoiceOf } from '../tool-choice.ts';
import type { WireFormat } from '../wire-format.ts';
import { streaming } from './streaming.ts';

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
  const last = asObject(asObjects(request.messages).at(-1));
  // A managed prompt, or the model's own fields, can bring tools that `toolConfig` does not list.
  const listsAll =
    specs.every((spec) => spec.name) &&
    !request.promptVariables &&
    !asObject(request.additionalModelRequestFields).tools;
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(asObject(request.inferenceConfig).maxTokens),
    tools: listsAll ? new Map(specs.map((spec) => [String(spec.name), asObject(spec.inputSchema).json])) : undefined,
    toolChoice: toolChoiceOf(Object.keys(asObject(asObject(request.toolConfig).toolChoice))[0]),
    maySayNothing: last.role === 'assistant' || asObjects(last.content).some((block) => block.toolResult),
    json: output && { schema: output.schema },
    sideEffects: false,
  };
}

function readUsage(holder: JsonObject, answer: Answer): void {
  const usage = asObject(holder.usage);
  answer.countTokens({
    uncachedInput: usage.inputTokens,
    output: usage.outputTokens,
    cacheRead: usage.cacheReadInputTokens,
    cacheWrite: usage.cacheWriteInputTokens,
    cacheWrite1h: asObjects(usage.cacheDetails).find(({ ttl }) => ttl === '1h')?.inputTokens,
    serviceTier: asObject(holder.serviceTier).type,
  });
}

/** A whole block, or the start of one in a stream. */
function readBlock(block: JsonObject, index: number, answer: Answer): void {
  const use = asObject(block.toolUse);
  answer.addMark(use.toolUseId);
  if (block.toolUse && use.type !== 'server_tool_use') {
    const input = JSON.stringify(use.input ?? {});
    answer.addToolCall(index, use.name, input === '{}' ? '' : input, (json) => {
      use.input = parseJson(json);
    });
  } else if (block.toolUse || block.toolResult) {
    // A hosted tool: the text before it was commentary, not the output.
    answer.addOtherOutput();
    answer.text = '';
  } else if (block.reasoningContent) readReasoning(asObject(block.reasoningContent), answer);
  else if (block.citationsContent)
    for (const cited of asObjects(asObject(block.citationsContent).content)) answer.addText(cited.text);
  else if (typeof block.text === 'string') answer.addText(block.text);
  else if (Object.keys(block).length > 0) answer.addOtherOutput();
}

function readReasoning(reasoning: JsonObject, answer: Answer): void {
  const { text, signature } = asObject(reasoning.reasoningText ?? reasoning);
  answer.addReasoning(text);
  answer.addMark(signature ?? reasoning.redactedContent);
  if (reasoning.redactedContent) answer.hasContent = true;
}

function readBody(body: JsonObject, answer: Answer): void {
  // AWS's errors are a bare `message`, which only the missing output tells from an answer.
  if (!body.output && typeof body.message === 'string') answer.error = body;
  const message = asObject(asObject(body.output).message);
  const blocks = asObjects(message.content);
  answer.identify(undefined, asObject(asObject(body.trace).promptRouter).invokedModelId);
  readUsage(body, answer);
  for (const [index, block] of blocks.entries()) readBlock(block, index, answer);
  answer.finish(body.stopReason);
  answer.setTextWriter((text) => {
    message.content = [...blocks.filter((block) => block.text === undefined), { text }];
  });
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
  else if (event.messageStop) answer.finish(asObject(event.messageStop).stopReason);
  else if (event.metadata) {
    const { trace } = asObject(event.metadata);
    readUsage(asObject(event.metadata), answer);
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
  onlyProvider: 'bedrock',
  recognises: (answer) => Boolean(answer.messageStart ?? (answer.stopReason && asObject(answer.output).message)),
  expectations,
  storedState,
  readBody,
  readEvent,
  streaming,
  requestIdHeader: 'x-amzn-requestid',
  errorEvent,
  framing: { contentType: EVENT_STREAM_TYPE, encode: encodeEventLines },
};
