import { asArray, asNumber, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import {
  argumentsOf,
  inlineImage,
  JSON_ONLY,
  readContent,
  readStop,
  requireToolNames,
  startingWithUser,
  textOnly,
  textPart,
} from '../translation/conversation.ts';
import { decline, declineKind, declineOthers, declineTuning } from '../translation/decline.ts';
import type { Codec, NeutralRequest, Part } from '../translation/neutral.ts';
import { address } from './address.ts';
import { anthropicAnswerWriter } from './answer-writer.ts';
import { anthropicOutputSchema } from './output-schema.ts';

/** The field is required here and optional everywhere else. */
const DEFAULT_MAX_TOKENS = 8192;
const BOOKKEEPING = ['model', 'stream', 'metadata', 'service_tier', 'cache_control', 'anthropic_version', 'speed'];

function providerState(body: JsonObject): string | undefined {
  const blocks = asObjects(body.messages)
    .flatMap((message) => asObjects(message.content))
    .flatMap((block) => [block, ...asObjects(block.content)]);
  if (blocks.some((block) => block.type === 'thinking' || block.type === 'redacted_thinking'))
    return 'signed reasoning';
  const hosted = asArray(body.mcp_servers).length > 0 || asObjects(body.tools).some((tool) => !tool.input_schema);
  return hosted || blocks.some((block) => block.type === 'server_tool_use') ? 'a hosted tool' : undefined;
}

function readBlock(block: JsonObject): Part {
  const source = asObject(block.source);
  switch (block.type) {
    case 'text':
      return textPart(block.text);
    case 'image':
      return { type: 'image', url: asString(source.url) ?? `data:${source.media_type};base64,${source.data}` };
    case 'tool_use':
      return {
        type: 'call',
        id: String(block.id),
        name: String(block.name),
        arguments: JSON.stringify(block.input ?? {}),
      };
    case 'tool_result':
      return {
        type: 'result',
        id: String(block.tool_use_id),
        text: textOnly(readContent(block.content, readBlock), 'a tool result'),
        isError: block.is_error === true,
      };
    default:
      return declineKind('content block', block.type);
  }
}

function readToolChoice({ type, name }: JsonObject): NeutralRequest['toolChoice'] {
  if (type === 'tool') return { name: String(name) };
  return type === 'any' ? 'required' : type === 'none' || type === 'auto' ? type : undefined;
}

const decodeRequest: Codec['decodeRequest'] = (body) => {
  const {
    system,
    messages,
    tools,
    tool_choice,
    output_config,
    output_format,
    max_tokens,
    stop_sequences,
    temperature,
    top_p,
    top_k,
    thinking,
    ...rest
  } = body;
  const { format = output_format, effort, ...otherOutput } = asObject(output_config);
  declineOthers({ ...rest, ...otherOutput }, BOOKKEEPING);
  const isSystem = (message: JsonObject): boolean => message.role === 'system';
  return {
    system: [{ content: system }, ...asObjects(messages).filter(isSystem)].map((message) =>
      textOnly(readContent(message.content, readBlock), 'the system prompt'),
    ),
    turns: asObjects(messages)
      .filter((message) => !isSystem(message))
      .map(({ role, content }) => ({
        role: role === 'user' ? 'user' : 'assistant',
        parts: readContent(content, readBlock),
      })),
    tools: asObjects(tools).map((tool) => ({
      name: String(tool.name),
      description: asString(tool.description),
      schema: asObject(tool.input_schema),
    })),
    toolChoice: readToolChoice(asObject(tool_choice)),
    oneToolAtATime: asObject(tool_choice).disable_parallel_tool_use === true,
    json: format ? { schema: asObject(asObject(format).schema) } : undefined,
    maxTokens: asNumber(max_tokens),
    stop: readStop(stop_sequences),
    tuning: {
      temperature,
      topP: top_p,
      topK: top_k,
      effort,
      thinking: asObject(thinking).type === 'disabled' ? undefined : thinking,
    },
  };
};

function writePart(part: Part): JsonObject {
  if (part.type === 'text') return part;
  if (part.type === 'call') return { type: 'tool_use', id: part.id, name: part.name, input: argumentsOf(part) };
  if (part.type === 'result')
    return {
      type: 'tool_result',
      tool_use_id: part.id,
      content: part.text || undefined,
      is_error: part.isError || undefined,
    };
  const inline = inlineImage(part);
  if (inline && !/^image\/(jpeg|png|gif|webp)$/.test(inline.mediaType)) decline("an image's type");
  return {
    type: 'image',
    source: inline
      ? { type: 'base64', media_type: inline.mediaType, data: inline.data }
      : { type: 'url', url: part.url },
  };
}

function writeToolChoice({ toolChoice = 'auto', oneToolAtATime }: NeutralRequest): JsonObject {
  if (toolChoice === 'none') return { type: 'none' };
  const choice =
    typeof toolChoice === 'object'
      ? { type: 'tool', ...toolChoice }
      : { type: toolChoice === 'required' ? 'any' : 'auto' };
  return { ...choice, disable_parallel_tool_use: oneToolAtATime || undefined };
}

const encodeRequest: Codec['encodeRequest'] = (request, { model }) => {
  const { system, tools, json, stop } = request;
  const { temperature, topP, topK, effort, ...rest } = request.tuning;
  declineTuning({ ...rest, effort: /^(low|medium|high|xhigh)$/.test(String(effort)) ? undefined : effort });
  requireToolNames(request, /^[\w-]{1,128}$/);
  const format = json?.schema && { type: 'json_schema', schema: anthropicOutputSchema(json.schema) };
  const heat = asNumber(temperature);
  return {
    model,
    max_tokens: request.maxTokens ?? DEFAULT_MAX_TOKENS,
    system: (json && !format ? [...system, JSON_ONLY] : system).join('\n\n') || undefined,
    messages: startingWithUser(request.turns).map(({ role, parts }) => ({ role, content: parts.map(writePart) })),
    ...(tools.length > 0 && {
      tools: tools.map(({ name, description, schema }) => ({
        name,
        description,
        input_schema: { type: 'object', ...schema },
      })),
      tool_choice: writeToolChoice(request),
    }),
    output_config: format || effort ? { format, effort } : undefined,
    stop_sequences: stop.length > 0 ? stop : undefined,
    // The range ends at 1, and the two settings are refused together.
    ...(heat === undefined ? { top_p: topP ?? undefined } : { temperature: Math.min(heat, 1) }),
    top_k: topK,
    stream: request.stream || undefined,
  };
};

export const anthropicCodec: Codec = {
  address,
  argumentsAreObjects: true,
  // Only Vertex takes the version in the body.
  readdress: ({ anthropic_version: _version, ...body }, model) => ({ ...body, model }),
  providerState,
  decodeRequest,
  encodeRequest,
  answerWriter: anthropicAnswerWriter,
};
