import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asString,
  createFailure,
  isObject,
  type JsonObject,
} from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import { type Answer, isSameJson } from '../answer.ts';
import { plainTextReader } from '../plain-text.ts';
import { dataFrame } from '../sse.ts';
import type { WireFormat } from '../wire-format.ts';
import { signatureOf } from './fit-history.ts';

function expectations(request: JsonObject): Expectations {
  const tools = asObjects(request.tools);
  const functions = [...tools.map((tool) => asObject(tool.function)), ...asObjects(request.functions)];
  const format = asObject(request.response_format);
  const wantsJson = format.type === 'json_object' || format.type === 'json_schema';
  return {
    offersTools: functions.length > 0,
    maxOutputTokens: asNumber(request.max_completion_tokens ?? request.max_tokens),
    // A gateway may run tools of other kinds itself and show them as calls.
    tools: functions.every((tool) => tool.name)
      ? new Map(functions.map((tool) => [String(tool.name), tool.parameters]))
      : undefined,
    json: wantsJson ? { schema: asObject(format.json_schema).schema } : undefined,
    sideEffects: tools.some((tool) => tool.type === 'mcp'),
  };
}

function readToolCall(call: JsonObject, choice: number, position: number, answer: Answer): void {
  answer.addMark(signatureOf(call));
  if (call.custom) answer.hasContent = answer.unfinished = true;
  if (!isObject(call.function)) return;
  const invoked = call.function;
  const text = isObject(invoked.arguments) ? JSON.stringify(invoked.arguments) : invoked.arguments;
  const slot = `${choice}:${asNumber(call.index) ?? position}`;
  const previous = answer.toolCalls.get(slot);
  const id = asString(call.id);
  // Some compatible servers repeat a finished call in their last chunk.
  if (id && invoked.name && previous?.id === id && isSameJson(asString(text) ?? '', previous.arguments)) return;
  // Others send whole calls that all claim the same index.
  if (previous && invoked.name && previous.arguments.trimEnd().endsWith('}') && asString(text)?.startsWith('{')) {
    answer.toolCalls.set(`${slot}:${answer.toolCalls.size}`, previous);
    answer.toolCalls.delete(slot);
  }
  answer.addToolCall(slot, invoked.name, text, (json) => {
    invoked.arguments = json;
  });
  const current = answer.toolCalls.get(slot);
  if (current) current.id ||= id;
}

function readMessage(message: JsonObject, choice: number, answer: Answer): void {
  if (choice === 0) answer.addText(message.content);
  else answer.addOutput(message.content);
  if (Array.isArray(message.content)) for (const part of asObjects(message.content)) answer.addText(part.text);
  answer.addOutput(message.reasoning_content ?? message.reasoning);
  if (message.audio || asArray(message.content ?? message.images).length > 0) answer.hasContent = true;
  if (message.refusal) answer.refuse('refusal', 'The model refused to answer');
  const calls = message.function_call ? [{ function: message.function_call }] : asArray(message.tool_calls);
  for (let position = 0; position < calls.length; position++)
    readToolCall(asObject(calls[position]), choice, position, answer);
}

function readFinish(reason: string, answer: Answer): void {
  if (reason === 'error' || reason === 'network_error') {
    answer.error ??= { message: 'The provider ended the answer with an error' };
    return;
  }
  answer.finish(reason);
  if (reason === 'length' || reason === 'model_length') answer.truncated = true;
  else if (reason === 'content_filter' || reason === 'sensitive')
    answer.refuse('content_filter', 'A content filter stopped the answer');
  else if (reason === 'insufficient_system_resource') {
    answer.failure ??= createFailure(
      'model_overloaded',
      'overloaded',
      'The provider ran out of capacity during the answer',
    );
  }
}

function readEvent(chunk: JsonObject, answer: Answer): void {
  answer.identify(chunk.id, chunk.model);
  for (const item of asArray(chunk.choices)) {
    const choice = asObject(item);
    const index = asNumber(choice.index) ?? 0;
    const before = answer.outputChars;
    readMessage(asObject(choice.delta ?? choice.message), index, answer);
    if (choice.error) answer.error ??= { error: choice.error };
    const reason = asString(choice.finish_reason);
    if (reason) {
      answer.openChoices.delete(index);
      readFinish(reason, answer);
    } else if (answer.outputChars > before) answer.openChoices.add(index);
  }
  const usage = chunk.usage ?? asObject(chunk.x_groq).usage;
  if (isObject(usage))
    answer.countTokens(
      usage.prompt_tokens,
      usage.completion_tokens,
      asObject(usage.prompt_tokens_details).cached_tokens,
    );
}

function readBody(body: JsonObject, answer: Answer): void {
  readEvent(body, answer);
  answer.rewriteText = (text) => {
    asObject(asObjects(body.choices)[0]?.message).content = text;
  };
}

function storedState(request: JsonObject): string | undefined {
  const refersToFile = (message: JsonObject): boolean =>
    isObject(message.audio) || asObjects(message.content).some((part) => asObject(part.file).file_id);
  return asObjects(request.messages).some(refersToFile) ? 'a file id' : undefined;
}

export const openaiChat: WireFormat = {
  name: 'openai-chat',
  recognises: (answer) => Boolean(answer.choices),
  expectations,
  storedState,
  readBody,
  readEvent,
  plainText: plainTextReader(
    /\{(?:"(?:id|model|service_tier|system_fingerprint)":(?:"[^"\\]*"|null),|"object":"chat\.completion\.chunk",|"created":\d+,)*"choices":\[\{"index":0,"delta":\{"content":TEXT\}(?:,"logprobs":null)?,"finish_reason":null\}\](?:,"usage":null|,"obfuscation":"[^"\\]*")*\}/,
  ),
  errorEvent: (error) => dataFrame({ error }),
};
