import { asArray, asNumber, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { plainTextReader } from '../plain-text.ts';
import { namedFrame } from '../sse.ts';
import type { WireFormat } from '../wire-format.ts';

function expectations(request: JsonObject): Expectations {
  const tools = asObjects(request.tools);
  const format = asObject(asObject(request.output_config).format ?? request.output_format);
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(request.max_tokens),
    // A toolset has no name of its own, and does not list its members.
    tools: tools.every((tool) => tool.name)
      ? new Map(tools.map((tool) => [String(tool.name), tool.input_schema]))
      : undefined,
    json: format.type === 'json_schema' ? { schema: format.schema } : undefined,
    sideEffects: asArray(request.mcp_servers).length > 0 || tools.some((tool) => tool.type === 'mcp_toolset'),
  };
}

function readUsage(usage: JsonObject, answer: Answer): void {
  answer.countTokens(undefined, usage.output_tokens, usage.cache_read_input_tokens, usage.cache_creation_input_tokens);
  // Anthropic's input count leaves cached tokens out; the GenAI conventions include them.
  const fresh = asNumber(usage.input_tokens);
  if (fresh !== undefined) answer.inputTokens = fresh + (answer.cacheReadTokens ?? 0) + (answer.cacheWriteTokens ?? 0);
}

function readStop(reason: string | undefined, answer: Answer): void {
  if (!reason) return;
  answer.finish(reason);
  if (reason === 'refusal') answer.refuse('refusal', 'The model refused to answer');
  else if (reason === 'max_tokens' || reason === 'model_context_window_exceeded') answer.truncated = true;
  else if (reason === 'pause_turn' || reason === 'compaction') answer.unfinished = true;
}

function readBlock(block: JsonObject, index: number, answer: Answer): void {
  answer.addMark(block.signature ?? block.data ?? block.id);
  if (block.type === 'text') answer.addText(block.text);
  else if (block.type === 'thinking') answer.addOutput(block.thinking);
  else if (block.type === 'tool_use') {
    const input = JSON.stringify(block.input ?? {});
    answer.addToolCall(index, block.name, input === '{}' ? '' : input, (json) => {
      block.input = JSON.parse(json);
    });
  } else {
    // A hosted tool: the text before it was commentary, not the output.
    answer.hasContent = true;
    answer.text = '';
  }
}

function readBody(message: JsonObject, answer: Answer): void {
  const blocks = asObjects(message.content);
  answer.identify(message.id, message.model);
  readUsage(asObject(message.usage), answer);
  for (const [index, block] of blocks.entries()) readBlock(block, index, answer);
  readStop(asString(message.stop_reason), answer);
  answer.rewriteText = (text) => {
    message.content = [...blocks.filter((block) => block.type !== 'text'), { type: 'text', text }];
  };
}

function readEvent(event: JsonObject, answer: Answer): void {
  const index = asNumber(event.index) ?? 0;
  const delta = asObject(event.delta);
  switch (event.type) {
    case 'content_block_delta':
      if (delta.type === 'text_delta') answer.addText(delta.text);
      else if (delta.type === 'signature_delta') answer.addMark(delta.signature);
      else if (answer.toolCalls.has(index)) answer.addToolCall(index, undefined, delta.partial_json);
      else answer.addOutput(delta.thinking ?? delta.partial_json);
      break;
    case 'message_start':
      readBody(asObject(event.message), answer);
      break;
    case 'content_block_start':
      readBlock(asObject(event.content_block), index, answer);
      break;
    case 'content_block_stop':
      answer.endToolCall(index);
      break;
    case 'message_delta':
      readUsage(asObject(event.usage), answer);
      readStop(asString(delta.stop_reason), answer);
      break;
    case 'message_stop':
      answer.end();
      break;
  }
}

function storedState(request: JsonObject): string | undefined {
  const blocks = asObjects(request.messages)
    .flatMap((message) => asObjects(message.content))
    .flatMap((block) => [block, ...asObjects(block.content)]);
  if (blocks.some((block) => asObject(block.source).file_id ?? block.file_id)) return 'a file id';
  return request.container ? 'a container' : undefined;
}

export const anthropic: WireFormat = {
  name: 'anthropic',
  recognises: (answer) => answer.type === 'message' || answer.type === 'message_start',
  expectations,
  storedState,
  readBody,
  readEvent,
  plainText: plainTextReader(
    /\{"type":"content_block_delta","index":\d+,"delta":\{"type":"text_delta","text":TEXT\} *\} */,
  ),
  errorEvent: (error) => namedFrame({ type: 'error', error }),
};
