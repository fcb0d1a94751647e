import { asNumber, asObject, asObjects, asString, isObject, type JsonObject } from '@faultscope/core';
import {
  NO_ARGUMENTS,
  openAiSystemPrompt,
  partsOfType,
  readContent,
  readOpenAiToolChoice,
  readStop,
  requireToolNames,
  textOnly,
  textPart,
} from '../translation/conversation.ts';
import { decline, declineKind, declineOthers, declineTuning } from '../translation/decline.ts';
import type { Codec, NeutralRequest, Part, Turn } from '../translation/neutral.ts';
import { address } from './address.ts';
import { chatAnswerWriter, chatToolCall } from './answer-writer.ts';

export const OPENAI_BOOKKEEPING = [
  'model',
  'stream',
  'stream_options',
  'store',
  'metadata',
  'user',
  'safety_identifier',
  'service_tier',
  'prompt_cache_key',
  'prompt_cache_retention',
  'prompt_cache_options',
];
const MAX_STOP_SEQUENCES = 4;

function providerState(body: JsonObject): string | undefined {
  const messages = asObjects(body.messages);
  if (
    body.web_search_options ||
    asObjects(body.tools).some((tool) => tool.type !== 'function' && tool.type !== 'custom')
  )
    return 'a hosted tool';
  return messages.some((message) => message.reasoning_details) ? 'signed reasoning' : undefined;
}

function readPart(part: JsonObject): Part {
  if (part.type === 'text' || part.type === 'refusal') return textPart(part.text ?? part.refusal);
  return part.type === 'image_url'
    ? { type: 'image', url: String(asObject(part.image_url).url) }
    : declineKind('content part', part.type);
}

function readTurn({ role, content, refusal, tool_calls, tool_call_id, ...rest }: JsonObject): Turn {
  declineOthers(rest, role === 'tool' ? ['name'] : ['annotations', 'parsed']);
  const parts = readContent(content ?? refusal, readPart);
  if (role === 'tool')
    return {
      role: 'user',
      parts: [{ type: 'result', id: String(tool_call_id), text: textOnly(parts, 'a tool result') }],
    };
  if (role !== 'user' && role !== 'assistant') return declineKind('role', role);
  const calls = asObjects(tool_calls).map(({ id, type, function: invoked }): Part => {
    if (!isObject(invoked)) return declineKind('tool call', type);
    return { type: 'call', id: String(id), name: String(invoked.name), arguments: asString(invoked.arguments) ?? '' };
  });
  return { role, parts: [...parts, ...calls] };
}

export function readOpenAiTool({ name, description, parameters, strict }: JsonObject): NeutralRequest['tools'][number] {
  return {
    name: String(name),
    description: asString(description),
    schema: isObject(parameters) ? parameters : NO_ARGUMENTS,
    strict: strict === true,
  };
}

export function readOpenAiJson(type: unknown, { schema, name, strict }: JsonObject): NeutralRequest['json'] {
  if (type === 'json_schema') return { schema: asObject(schema), name: asString(name), strict: strict === true };
  if (type === 'json_object') return {};
  return type === undefined || type === 'text' ? undefined : declineKind('output format', type);
}

const decodeRequest: Codec['decodeRequest'] = (body) => {
  const {
    messages,
    tools,
    tool_choice,
    parallel_tool_calls,
    response_format,
    max_tokens,
    max_completion_tokens,
    stop,
    n,
    ...others
  } = body;
  const { temperature, top_p, seed, presence_penalty, frequency_penalty, reasoning_effort, verbosity, ...rest } =
    others;
  declineOthers({ ...rest, n: n === 1 ? undefined : n }, OPENAI_BOOKKEEPING);
  const isSystem = (message: JsonObject): boolean => message.role === 'system' || message.role === 'developer';
  const format = asObject(response_format);
  return {
    system: asObjects(messages)
      .filter(isSystem)
      .map((message) => textOnly(readContent(message.content, readPart), 'the system prompt')),
    turns: asObjects(messages)
      .filter((message) => !isSystem(message))
      .map(readTurn),
    tools: asObjects(tools).map((tool) =>
      isObject(tool.function) ? readOpenAiTool(tool.function) : declineKind('tool', tool.type),
    ),
    toolChoice: readOpenAiToolChoice(tool_choice),
    oneToolAtATime: parallel_tool_calls === false,
    json: readOpenAiJson(format.type, asObject(format.json_schema)),
    maxTokens: asNumber(max_completion_tokens ?? max_tokens),
    stop: readStop(stop),
    tuning: {
      temperature,
      topP: top_p,
      seed,
      presencePenalty: presence_penalty,
      frequencyPenalty: frequency_penalty,
      effort: reasoning_effort,
      verbosity,
    },
  };
};

function writeTurn(turn: Turn): JsonObject[] {
  const text = partsOfType(turn, 'text')
    .map((part) => part.text)
    .join('\n');
  const calls = partsOfType(turn, 'call').map(chatToolCall);
  if (turn.role === 'assistant')
    return [{ role: 'assistant', content: text || null, tool_calls: calls.length > 0 ? calls : undefined }];
  const results = partsOfType(turn, 'result').map((part) => ({
    role: 'tool',
    tool_call_id: part.id,
    content: part.isError ? `Error: ${part.text}` : part.text,
  }));
  const parts = turn.parts.flatMap((part): JsonObject[] =>
    part.type === 'image' ? [{ type: 'image_url', image_url: { url: part.url } }] : part.type === 'text' ? [part] : [],
  );
  // Many compatible servers take only a string.
  return parts.length === 0
    ? results
    : [...results, { role: 'user', content: partsOfType(turn, 'image').length > 0 ? parts : text }];
}

const encodeRequest: Codec['encodeRequest'] = (request, { model, isOpenAi }) => {
  const { turns, tools, toolChoice, json, stop, stream } = request;
  const { temperature, topP, seed, presencePenalty, frequencyPenalty, effort, verbosity, ...rest } = request.tuning;
  declineTuning(rest);
  requireToolNames(request, /^[\w-]{1,64}$/);
  if (stop.length > MAX_STOP_SEQUENCES) decline(`more than ${MAX_STOP_SEQUENCES} stop sequences`);
  const system = openAiSystemPrompt(request);
  return {
    model,
    messages: [...(system ? [{ role: 'system', content: system }] : []), ...turns.flatMap(writeTurn)],
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, schema, strict }) => ({
        type: 'function',
        function: { name, description, parameters: schema, strict: strict || undefined },
      })),
      tool_choice: typeof toolChoice === 'object' ? { type: 'function', function: toolChoice } : toolChoice,
      parallel_tool_calls: request.oneToolAtATime ? false : undefined,
    }),
    response_format:
      json &&
      (json.schema
        ? {
            type: 'json_schema',
            json_schema: { name: json.name ?? 'output', schema: json.schema, strict: json.strict },
          }
        : { type: 'json_object' }),
    // OpenAI's reasoning models refuse the older name, and many compatible servers know only that one.
    [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: request.maxTokens,
    stop: stop.length > 0 ? stop : undefined,
    temperature,
    top_p: topP,
    seed,
    presence_penalty: presencePenalty,
    frequency_penalty: frequencyPenalty,
    reasoning_effort: effort,
    verbosity,
    ...(stream && { stream, stream_options: { include_usage: true } }),
  };
};

export const openaiChatCodec: Codec = {
  address,
  readdress: (body, model) => ({ ...body, model }),
  providerState,
  decodeRequest,
  encodeRequest,
  answerWriter: chatAnswerWriter,
};
