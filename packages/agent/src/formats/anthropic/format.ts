import { asArray, asNumber, asObject, asObjects, type JsonObject, parseJson } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { namedFrame } from '../sse.ts';
import { toolChoiceOf } from '../tool-choice.ts';
import type { WireFormat } from '../wire-format.ts';
import { streaming } from './streaming.ts';
import { definedTools } from './tools.ts';
import { anthropicTokens } from './usage.ts';

function expectations(request: JsonObject): Expectations {
  const tools = definedTools(request);
  const format = asObject(asObject(request.output_config).format ?? request.output_format);
  const last = asObject(asArray(request.messages).at(-1));
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(request.max_tokens),
    // A toolset has no name of its own, and does not list its members. A thread may hold tools of earlier requests.
    tools:
      tools.every((tool) => tool.name) && asObject(request.thread).type !== 'continue'
        ? new Map(tools.map((tool) => [String(tool.name), tool.input_schema]))
        : undefined,
    toolChoice: toolChoiceOf(request.tool_choice),
    maySayNothing: last.role === 'assistant' || asObjects(last.content).some(({ type }) => type === 'tool_result'),
    json: format.type === 'json_schema' ? { schema: format.schema } : undefined,
    sideEffects:
      Boolean(request.thread) ||
      asArray(request.mcp_servers).length > 0 ||
      tools.some((tool) => tool.type === 'mcp_toolset'),
  };
}

function readBlock(block: JsonObject, index: number, answer: Answer): void {
  answer.addMark(block.signature ?? block.data ?? block.id);
  if (block.type === 'text') answer.addText(block.text);
  else if (block.type === 'thinking') answer.addReasoning(block.thinking);
  else if (block.type === 'redacted_thinking') answer.hasContent = true;
  else if (block.type === 'tool_use') {
    const input = JSON.stringify(block.input ?? {});
    answer.addToolCall(index, block.name, input === '{}' ? '' : input, (json) => {
      block.input = parseJson(json);
    });
  } else {
    // A hosted tool: the text before it was commentary, not the output.
    answer.addOtherOutput();
    answer.text = '';
  }
}

function readBody(message: JsonObject, answer: Answer): void {
  const blocks = asObjects(message.content);
  answer.identify(message.id, message.model);
  answer.countTokens(anthropicTokens(asObject(message.usage)));
  for (const [index, block] of blocks.entries()) readBlock(block, index, answer);
  answer.finish(message.stop_reason);
  answer.setTextWriter((text) => {
    message.content = [...blocks.filter((block) => block.type !== 'text'), { type: 'text', text }];
  });
}

function readEvent(event: JsonObject, answer: Answer): void {
  const index = asNumber(event.index) ?? 0;
  const delta = asObject(event.delta);
  switch (event.type) {
    case 'content_block_delta':
      if (delta.type === 'text_delta') answer.addText(delta.text);
      else if (delta.type === 'signature_delta') answer.addMark(delta.signature);
      else if (answer.toolCalls.has(index)) answer.addToolCall(index, undefined, delta.partial_json);
      else if (delta.type === 'thinking_delta') answer.addReasoning(delta.thinking);
      else answer.addOtherText(delta.partial_json);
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
      answer.countTokens(anthropicTokens(asObject(event.usage)));
      answer.finish(delta.stop_reason);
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
  const stored = ['thread', 'billing_policy', 'fallback_credit_token'].find((name) => request[name]);
  if (stored) return `\`${stored}\``;
  if (asObject(request.resumption).token) return 'a resumption token';
  return request.container ? 'a container' : undefined;
}

export const anthropic: WireFormat = {
  name: 'anthropic',
  recognises: (answer) => answer.type === 'message' || answer.type === 'message_start',
  expectations,
  storedState,
  readBody,
  readEvent,
  streaming,
  limitsSkipCacheReads: true,
  requestIdHeader: 'request-id',
  errorEvent: (error) => namedFrame({ type: 'error', error }),
};
