import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { UNEXPLAINED_ERROR } from '../embedded-error.ts';
import { openaiTokens } from '../openai-usage.ts';
import { namedFrame } from '../sse.ts';
import { toolChoiceOf } from '../tool-choice.ts';
import type { WireFormat } from '../wire-format.ts';
import { isItemReference, mendForeignIds, rememberResponse } from './foreign-ids.ts';
import { streaming } from './streaming.ts';

function expectations(request: JsonObject): Expectations {
  const items = asObjects(request.input);
  const last = items.at(-1);
  // Input items such as `additional_tools` offer tools too.
  const tools = [request, ...items].flatMap((holder) => asObjects(holder.tools));
  const format = asObject(asObject(request.text).format);
  const wantsJson = format.type === 'json_object' || format.type === 'json_schema';
  // A stored prompt, a namespace or a tool search brings functions that the request does not list.
  const listsAll = !request.prompt && !tools.some((tool) => tool.type === 'namespace' || tool.type === 'tool_search');
  const functions = tools.filter((tool) => tool.type === 'function');
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(request.max_output_tokens),
    tools: listsAll ? new Map(functions.map((tool) => [String(tool.name), tool.parameters])) : undefined,
    toolChoice: toolChoiceOf(request.tool_choice),
    maySayNothing: last !== undefined && !/^(user|system|developer)$/.test(String(last.role)),
    json: wantsJson ? { schema: format.schema } : undefined,
    sideEffects:
      request.background === true || Boolean(request.conversation) || tools.some((tool) => tool.type === 'mcp'),
  };
}

function readItem(item: JsonObject, index: number, answer: Answer): void {
  if (item.type === 'function_call') {
    answer.addToolCall(index, item.name, item.arguments, (json) => {
      item.arguments = json;
    });
  } else if (item.type === 'message') {
    // Only the last message is the output; earlier ones are commentary between tool calls.
    answer.text = '';
    answer.unfinished = false;
    for (const part of asObjects(item.content)) {
      if (part.type === 'refusal') answer.refuse();
      answer.addText(part.text);
    }
  } else if (item.type !== 'reasoning') {
    answer.addOtherOutput();
    answer.unfinished = true;
  }
}

/** Some compatible servers send no deltas, so the finished item is the authority. */
function readFinishedCall(item: JsonObject, index: number, answer: Answer): void {
  answer.addToolCall(index, item.name, '');
  answer.endToolCall(index, asString(item.arguments));
}

function readBilling(response: JsonObject, answer: Answer): void {
  const items = asObjects(response.output);
  // Opening a page, or finding words in one, is a `web_search_call` too, but is free.
  const searches = items.filter(
    ({ type, action }) => type === 'web_search_call' && (asObject(action).type ?? 'search') === 'search',
  );
  answer.noteBilling({
    serviceTier: response.service_tier,
    webSearches: asObject(asObject(response.tool_usage).web_search).num_requests ?? searches.length,
    fileSearches: items.filter(({ type }) => type === 'file_search_call').length,
  });
}

function readStatus(response: JsonObject, answer: Answer): void {
  const status = asString(response.status) ?? 'completed';
  const cutBy = asString(asObject(response.incomplete_details).reason);
  answer.identify(response.id, response.model);
  answer.countTokens(openaiTokens(asObject(response.usage)));
  readBilling(response, answer);
  if (status === 'failed') {
    answer.error ??=
      (response.error ?? response.error_type)
        ? { error: response.error ?? 'The response failed', error_type: response.error_type }
        : UNEXPLAINED_ERROR;
    return;
  }
  answer.finish(cutBy ?? status);
  answer.listener.onFinished?.(response);
  if (status === 'incomplete') answer.truncated = true;
  else if (status !== 'completed') answer.unfinished = true;
}

function readBody(body: JsonObject, answer: Answer): void {
  const items = asObjects(body.output);
  for (const [index, item] of items.entries()) readItem(item, index, answer);
  readStatus(body, answer);
  answer.setTextWriter((text) => {
    const message = items.findLast((item) => item.type === 'message');
    if (message) message.content = [{ ...asObjects(message.content)[0], text }];
  });
}

function readEvent(event: JsonObject, answer: Answer): void {
  const index = asNumber(event.output_index) ?? 0;
  const response = asObject(event.response);
  switch (event.type) {
    case 'response.output_text.delta':
      answer.addText(event.delta);
      break;
    case 'response.function_call_arguments.delta':
      answer.addToolCall(index, undefined, event.delta);
      break;
    case 'response.refusal.delta':
      answer.refuse();
      break;
    case 'response.output_item.added':
      readItem(asObject(event.item), index, answer);
      break;
    case 'response.output_item.done':
      if (asObject(event.item).type === 'function_call') readFinishedCall(asObject(event.item), index, answer);
      else if (answer.text === '') readItem(asObject(event.item), index, answer);
      break;
    case 'response.completed':
    case 'response.incomplete':
    case 'response.failed':
      if (answer.hasContent) readStatus({ status: event.type.slice('response.'.length), ...response }, answer);
      else readBody({ status: event.type.slice('response.'.length), ...response }, answer);
      if (!answer.error) answer.end();
      break;
    default:
      answer.identify(response.id, response.model);
      if (String(event.type).startsWith('response.reasoning')) answer.addReasoning(event.delta);
      else answer.addOtherText(event.delta);
  }
}

function storedState(request: JsonObject): string | undefined {
  const items = asObjects(request.input);
  if (items.some(isItemReference))
    return 'an item reference (with the AI SDK, set `providerOptions: { openai: { store: false } }`)';
  const stored = ['previous_response_id', 'conversation', 'prompt', 'background', 'storage_routing'].find(
    (name) => request[name],
  );
  if (stored) return `\`${stored}\``;
  if (items.some((item) => asObjects(item.content ?? item.output).some((part) => part.file_id))) return 'a file id';
  const tools = asObjects(request.tools);
  if (tools.some((tool) => tool.vector_store_ids || tool.container)) return 'a file store or container';
  if (items.some((item) => item.type === 'compaction')) return 'an encrypted summary of the conversation';
  // Reasoning is stored by its id, or encrypted for one organisation.
  return items.some((item) => item.type === 'reasoning') ? 'signed reasoning' : undefined;
}

export const openaiResponses: WireFormat = {
  name: 'openai-responses',
  recognises: (answer) => answer.object === 'response' || isObject(answer.response),
  expectations,
  storedState,
  readBody,
  readEvent,
  streaming,
  requestIdHeader: 'x-request-id',
  rememberAnswer: rememberResponse,
  mendRequest: mendForeignIds,
  errorEvent: (error) => namedFrame({ type: 'error', sequence_number: 0, error: { code: error.type, ...error } }),
};
