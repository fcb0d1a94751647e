import {
  asArray,
  asNumber,
  asObject,
  asObjects,
  asString,
  createFailure,
  isObject,
  type JsonObject,
  parseJson,
  quotingFailure,
} from '@faultscope/core';
import type { Expectations } from '../../model/request.ts';
import type { Answer } from '../answer.ts';
import { billedSearches, tokensOf } from '../google-usage.ts';
import { toolChoiceOf } from '../tool-choice.ts';
import { snakeCase } from '../translation/settings.ts';
import type { WireFormat } from '../wire-format.ts';
import { geminiSchemaToJsonSchema } from './schema.ts';
import { streaming } from './streaming.ts';

const BLOCK_REASON = /^((IMAGE_)?SAFETY|OTHER|BLOCKLIST|PROHIBITED_CONTENT|MODEL_ARMOR|JAILBREAK)$/;

/** The REST API takes each field in camelCase or snake_case. */
export function field(object: JsonObject, name: string): unknown {
  return object[name] ?? object[snakeCase(name)];
}

/** A schema given either as JSON Schema or in Gemini's own dialect. */
export function schemaIn(object: JsonObject, jsonField: string, dialectField: string): unknown {
  return field(object, jsonField) ?? geminiSchemaToJsonSchema(field(object, dialectField));
}

/** Where it expects a list, the REST API also takes a single object. */
const listed = (value: unknown): JsonObject[] => asObjects([value].flat());

function expectations(request: JsonObject): Expectations {
  const tools = listed(request.tools);
  const last = asObject(listed(request.contents).at(-1));
  const config = asObject(field(request, 'generationConfig'));
  const functions = tools.flatMap((tool) => listed(field(tool, 'functionDeclarations')));
  const listsAll = !field(request, 'cachedContent') && tools.every((tool) => field(tool, 'functionDeclarations'));
  return {
    offersTools: tools.length > 0,
    maxOutputTokens: asNumber(field(config, 'maxOutputTokens')),
    tools: listsAll
      ? new Map(functions.map((tool) => [String(tool.name), schemaIn(tool, 'parametersJsonSchema', 'parameters')]))
      : undefined,
    toolChoice: toolChoiceOf(field(asObject(field(request, 'toolConfig')), 'functionCallingConfig')),
    maySayNothing: last.role === 'model' || listed(last.parts).some((part) => field(part, 'functionResponse')),
    choices: asNumber(field(config, 'candidateCount')),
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
    if (call.partialArgs || call.willContinue || !call.name) {
      answer.addOtherOutput();
      answer.unfinished = true;
    } else {
      answer.addToolCall(answer.toolCalls.size, call.name, JSON.stringify(call.args ?? {}), (json) => {
        call.args = parseJson(json);
      });
      answer.endToolCall(answer.toolCalls.size - 1);
    }
  } else if (part.thought) answer.addReasoning(part.text);
  else if (!isFirstCandidate) answer.addOtherText(part.text);
  else if (part.text !== undefined) answer.addText(part.text);
  else if (part.inlineData || part.fileData || part.executableCode || part.toolCall) answer.addOtherOutput();
}

function readEvent(chunk: JsonObject, answer: Answer): void {
  answer.identify(chunk.responseId, chunk.modelVersion);
  for (const candidate of asObjects(chunk.candidates)) {
    const index = asNumber(candidate.index) ?? 0;
    answer.beginChoice(index);
    for (const part of asObjects(asObject(candidate.content).parts)) readPart(part, index === 0, answer);
    if (candidate.finishReason !== 'FINISH_REASON_UNSPECIFIED') answer.finish(candidate.finishReason, index);
  }
  const blocked = asString(asObject(chunk.promptFeedback).blockReason);
  if (blocked) {
    const failure = BLOCK_REASON.test(blocked) ? createFailure : quotingFailure;
    answer.failure ??= failure('content_refused', 'prompt_blocked', `The prompt was blocked: ${blocked}`);
    answer.finish(blocked);
    answer.end();
  }
  const usage = asObject(chunk.usageMetadata);
  const output = (asNumber(usage.candidatesTokenCount) ?? 0) + (asNumber(usage.thoughtsTokenCount) ?? 0);
  // What a hosted tool fetched is input too, but is counted apart from the prompt.
  const input = asNumber(usage.promptTokenCount);
  const queries = asObjects(chunk.candidates).flatMap((each) =>
    asArray(asObject(each.groundingMetadata).webSearchQueries),
  );
  answer.countTokens({
    input: input === undefined ? undefined : input + (asNumber(usage.toolUsePromptTokenCount) ?? 0),
    output: output || undefined,
    cacheRead: usage.cachedContentTokenCount,
    audioInputTokens: tokensOf('audio', usage.promptTokensDetails),
    audioCacheReadTokens: tokensOf('audio', usage.cacheTokensDetails),
    audioOutputTokens: tokensOf('audio', usage.candidatesTokensDetails),
    imageOutputTokens: tokensOf('image', usage.candidatesTokensDetails),
    webSearches: billedSearches(queries.filter(Boolean).length, answer.model),
    serviceTier: usage.serviceTier ?? usage.trafficType,
  });
}

function readBody(body: JsonObject, answer: Answer): void {
  readEvent(body, answer);
  answer.setTextWriter((text) => {
    const content = asObject(asObjects(body.candidates)[0]?.content);
    const parts = asObjects(content.parts);
    const isOutput = (part: JsonObject): boolean => part.text !== undefined && !part.thought;
    content.parts = [...parts.filter((part) => !isOutput(part)), { ...parts.findLast(isOutput), text }];
  });
}

function storedState(request: JsonObject): string | undefined {
  if (field(request, 'cachedContent')) return 'cached content';
  if (field(request, 'continuationToken')) return 'a continuation token';
  if (field(request, 'outputConfig')) return 'a storage location for its output';
  const parts = asObjects(request.contents)
    .flatMap((content) => asObjects(content.parts))
    .flatMap((part) => [part, ...asObjects(asObject(field(part, 'functionResponse')).parts)]);
  const isUploaded = (part: JsonObject): boolean =>
    /^gs:|\/v1\w*\/files\//.test(String(field(asObject(field(part, 'fileData')), 'fileUri')));
  if (parts.some(isUploaded)) return 'a file id';
  return listed(request.tools).some((tool) => field(tool, 'fileSearch')) ? 'a file store' : undefined;
}

export const gemini: WireFormat = {
  name: 'gemini',
  recognises: (answer) => Boolean(answer.candidates || answer.promptFeedback),
  expectations,
  storedState,
  readBody,
  readEvent,
  streaming,
};
