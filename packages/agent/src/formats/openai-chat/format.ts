import { asArray, asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import { type Answer, isSameJson } from '../answer.ts';
import { UNEXPLAINED_ERROR } from '../embedded-error.ts';
import { finishOf } from '../finish-reasons.ts';
import { openaiTokens } from '../openai-usage.ts';
import { dataFrame } from '../sse.ts';
import { toolChoiceOf } from '../tool-choice.ts';
import type { WireFormat } from '../wire-format.ts';
import { signatureOf } from './fit-history.ts';
import { streaming } from './streaming.ts';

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
    toolChoice: toolChoiceOf(request.tool_choice),
    maySayNothing: /^(tool|function|assistant)$/.test(String(asObject(asArray(request.messages).at(-1)).role)),
    choices: asNumber(request.n),
    json: wantsJson ? { schema: asObject(format.json_schema).schema } : undefined,
    sideEffects: tools.some((tool) => tool.type === 'mcp'),
  };
}

function readToolCall(call: JsonObject, choice: number, position: number, answer: Answer): void {
  answer.addMark(signatureOf(call));
  if (call.custom) {
    answer.addOtherOutput();
    answer.unfinished = true;
  }
  if (!isObject(call.function)) return;
  const invoked = call.function;
  const given = isObject(invoked.arguments) ? JSON.stringify(invoked.arguments) : invoked.arguments;
  // Groq's word for no arguments.
  const text = invoked.name && given === 'null' ? '{}' : given;
  const slot = `${choice}:${asNumber(call.index) ?? position}`;
  const previous = answer.toolCalls.get(slot);
  const id = asString(call.id);
  // Only a piece that opens a call is compared with the arguments so far, or each piece would read them all again.
  const opensCall = previous && invoked.name && /^\s*\{/.test(asString(text) ?? '');
  // Some compatible servers repeat a finished call in their last chunk.
  if (opensCall && id && previous.id === id && isSameJson(String(text), previous.arguments)) return;
  // Others send whole calls that all claim the same index.
  if (opensCall && previous.arguments.trimEnd().endsWith('}')) {
    answer.toolCalls.set(`${slot}:${answer.toolCalls.size}`, previous);
    answer.toolCalls.delete(slot);
  }
  answer.addToolCall(slot, invoked.name, text, (json) => {
    invoked.arguments = json;
  });
  const current = answer.toolCalls.get(slot);
  if (current) current.id ||= id;
}

/** Mistral gives its content as a list of parts. */
function readPart(part: JsonObject, answer: Answer): void {
  if (part.type === 'thinking') for (const { text } of asObjects(part.thinking)) answer.addReasoning(text);
  else if (part.text === undefined) answer.addOtherOutput();
  else answer.addText(part.text);
}

function readMessage(message: JsonObject, choice: number, answer: Answer): void {
  if (choice === 0) answer.addText(message.content);
  else answer.addOtherText(message.content);
  if (Array.isArray(message.content)) for (const part of asObjects(message.content)) readPart(part, answer);
  answer.addReasoning(message.reasoning_content ?? message.reasoning);
  if (message.audio || asArray(message.images ?? message.executed_tools).length > 0) answer.addOtherOutput();
  if (message.refusal) answer.refuse();
  // Some servers put an empty `function_call` on every message.
  const legacy = asObject(message.function_call);
  const calls = legacy.name || legacy.arguments ? [{ function: legacy }] : asArray(message.tool_calls);
  for (let position = 0; position < calls.length; position++)
    readToolCall(asObject(calls[position]), choice, position, answer);
}

function readFinish(
  { finish_reason: reason, native_finish_reason: native }: JsonObject,
  index: number,
  answer: Answer,
): void {
  // OpenRouter maps a reason that it does not know to `stop` or `error`, and gives the provider's own beside it.
  const { failure: named, truncated = false } = finishOf(asString(native) ?? '');
  answer.failure ??= named;
  answer.truncated ||= truncated;
  if (!named && (reason === 'error' || reason === 'network_error')) answer.error ??= UNEXPLAINED_ERROR;
  else answer.finish(reason, index);
}

/** What a choice adds. Perplexity gives `delta` and also `message`, the text so far, and may leave either empty. */
function newsOf({ delta, message }: JsonObject, text: string): JsonObject {
  const { content } = asObject(message);
  if (!isObject(message) || asObject(delta).content) return asObject(delta);
  if (text === '') return { ...asObject(delta), ...message };
  const isSoFar = typeof content === 'string' && content.startsWith(text);
  return { ...asObject(delta ?? message), ...(isSoFar && { content: content.slice(text.length) }) };
}

function readEvent(chunk: JsonObject, answer: Answer): void {
  answer.identify(chunk.id, chunk.model);
  for (const item of asArray(chunk.choices)) {
    const choice = asObject(item);
    const index = asNumber(choice.index) ?? 0;
    answer.beginChoice(index);
    readMessage(newsOf(choice, index === 0 ? answer.text : ''), index, answer);
    if (choice.error) answer.error ??= { error: choice.error };
    if (choice.finish_reason) readFinish(choice, index, answer);
  }
  const usage = chunk.usage ?? asObject(chunk.x_groq).usage;
  if (isObject(usage)) answer.countTokens(openaiTokens(usage));
  if (chunk.service_tier) answer.noteBilling({ serviceTier: chunk.service_tier });
}

function readBody(body: JsonObject, answer: Answer): void {
  readEvent(body, answer);
  answer.setTextWriter((text) => {
    asObject(asObjects(body.choices)[0]?.message).content = text;
  });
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
  streaming,
  isImitated: true,
  requestIdHeader: 'x-request-id',
  errorEvent: (error) => dataFrame({ error }),
};
