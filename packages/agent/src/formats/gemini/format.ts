import { asNumber, asObject, asObjects, asString, createFailure, isObject, type JsonObject } from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { snakeCase } from '../translation/settings.ts';
import type { WireFormat } from '../wire-format.ts';
import { geminiSchemaToJsonSchema } from './schema.ts';

const FILTERED = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED_CONTENT|SPII|MODEL_ARMOR/;

/** The REST API takes each field in camelCase or snake_case. */
export function field(object: JsonObject, name: string): unknown {
  return object[name] ?? object[snakeCase(name)];
}

/** A schema given either as JSON Schema or in Gemini's own dialect. */
export function schemaIn(object: JsonObject, jsonField: string, dialectField: string): unknown {
  return field(object, jsonField) ?? geminiSchemaToJsonSchema(field(object, dialectField));
}

function expectations(request: JsonObject): Expectations {
  const tools = asObjects(request.tools);
  const config = asObject(field(request, 'generationConfig'));
  const functions = tools.flatMap((tool) => asObjects(field(tool, 'functionDeclarations')));
  const listsAll = !field(request, 'cachedContent') && tools.every((tool) => field(tool, 'functionDeclarations'));
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(field(config, 'maxOutputTokens')),
    tools: listsAll
      ? new Map(functions.map((tool) => [String(tool.name), schemaIn(tool, 'parametersJsonSchema', 'parameters')]))
      : undefined,
    json:
      field(config, 'responseMimeType') === 'application/json'
        ? { schema: schemaIn(config, 'responseJsonSchema', 'responseSchema') }
        : undefined,
    sideEffects: tools.some((tool) => field(tool, 'mcpServers')),
  };
}

function readPart(part: JsonObject, isFirstCandidate: boolean, answer: Answer): void {
  answer.addMark(part.thoughtSignature);
  if (isObject(part.functionCall)) {
    const call = part.functionCall;
    // Arguments streamed as JSON paths cannot be checked without rebuilding them.
    if (call.partialArgs || call.willContinue || !call.name) answer.hasContent = answer.unfinished = true;
    else {
      answer.addToolCall(answer.toolCalls.size, call.name, JSON.stringify(call.args ?? {}), (json) => {
        call.args = JSON.parse(json);
      });
      answer.endToolCall(answer.toolCalls.size - 1);
    }
  } else if (part.thought || !isFirstCandidate) answer.addOutput(part.text);
  else if (part.text !== undefined) answer.addText(part.text);
  else if (part.inlineData || part.executableCode || part.toolCall) answer.hasContent = true;
}

function readFinish(reason: string, answer: Answer): void {
  answer.finish(reason);
  if (reason === 'MAX_TOKENS') answer.truncated = true;
  else if (FILTERED.test(reason)) answer.refuse('content_filter', `A content filter stopped the answer: ${reason}`);
  else if (reason === 'MALFORMED_FUNCTION_CALL' || reason === 'UNEXPECTED_TOOL_CALL') {
    answer.failure ??= createFailure(
      'invalid_tool_call',
      'rejected_by_provider',
      `The model's tool call was rejected: ${reason}`,
    );
  }
}

function readEvent(chunk: JsonObject, answer: Answer): void {
  answer.identify(chunk.responseId, chunk.modelVersion);
  for (const candidate of asObjects(chunk.candidates)) {
    const index = asNumber(candidate.index) ?? 0;
    const parts = asObjects(asObject(candidate.content).parts);
    for (const part of parts) readPart(part, index === 0, answer);
    const reason = asString(candidate.finishReason);
    if (reason && reason !== 'FINISH_REASON_UNSPECIFIED') {
      answer.openChoices.delete(index);
      readFinish(reason, answer);
    } else if (parts.length > 0) answer.openChoices.add(index);
  }
  const blocked = asString(asObject(chunk.promptFeedback).blockReason);
  if (blocked) {
    answer.finish(blocked);
    answer.refuse('prompt_blocked', `The prompt was blocked: ${blocked}`);
  }
  const usage = asObject(chunk.usageMetadata);
  const output = (asNumber(usage.candidatesTokenCount) ?? 0) + (asNumber(usage.thoughtsTokenCount) ?? 0);
  answer.countTokens(usage.promptTokenCount, output || undefined, usage.cachedContentTokenCount);
}

function readBody(body: JsonObject, answer: Answer): void {
  readEvent(body, answer);
  answer.rewriteText = (text) => {
    const content = asObject(asObjects(body.candidates)[0]?.content);
    const parts = asObjects(content.parts);
    const isOutput = (part: JsonObject): boolean => part.text !== undefined && !part.thought;
    content.parts = [...parts.filter((part) => !isOutput(part)), { ...parts.findLast(isOutput), text }];
  };
}

function storedState(request: JsonObject): string | undefined {
  if (field(request, 'cachedContent')) return 'cached content';
  const parts = asObjects(request.contents)
    .flatMap((content) => asObjects(content.parts))
    .flatMap((part) => [part, ...asObjects(asObject(field(part, 'functionResponse')).parts)]);
  const isUploaded = (part: JsonObject): boolean =>
    /^gs:|\/v1\w*\/files\//.test(String(field(asObject(field(part, 'fileData')), 'fileUri')));
  if (parts.some(isUploaded)) return 'a file id';
  return asObjects(request.tools).some((tool) => field(tool, 'fileSearch')) ? 'a file store' : undefined;
}

export const gemini: WireFormat = {
  name: 'gemini',
  recognises: (answer) => Boolean(answer.candidates || answer.promptFeedback),
  expectations,
  storedState,
  readBody,
  readEvent,
};
