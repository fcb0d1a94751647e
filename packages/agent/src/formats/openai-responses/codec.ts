import { asArray, asNumber, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import { OPENAI_BOOKKEEPING, readOpenAiJson, readOpenAiTool } from '../openai-chat/codec.ts';
import {
  openAiSystemPrompt,
  partsOfType,
  readContent,
  readOpenAiToolChoice,
  requireToolNames,
  textOnly,
  textPart,
} from '../translation/conversation.ts';
import { decline, declineKind, declineOthers, declineTuning } from '../translation/decline.ts';
import type { Codec, Part, Turn } from '../translation/neutral.ts';
import { address } from './address.ts';
import { responsesAnswerWriter } from './answer-writer.ts';
import { withoutId } from './foreign-ids.ts';

const MIN_OUTPUT_TOKENS = 16;
const APP_ITEMS = /^(message|(function|custom_tool)_call(_output)?)$/;

function providerState(body: JsonObject): string | undefined {
  const items = asObjects(body.input);
  const hosted = asObjects(body.tools).some((tool) => tool.type !== 'function' && tool.type !== 'custom');
  return hosted || items.some((item) => !APP_ITEMS.test(String(item.type ?? 'message'))) ? 'a hosted tool' : undefined;
}

function readPart(part: JsonObject): Part {
  if (/^(input_text|output_text|refusal)$/.test(String(part.type))) return textPart(part.text ?? part.refusal);
  return part.type === 'input_image'
    ? { type: 'image', url: String(part.image_url) }
    : declineKind('content part', part.type);
}

function readItem({ type = 'message', role, content, call_id, name, arguments: text, output }: JsonObject): Turn {
  const id = String(call_id);
  if (type === 'function_call')
    return { role: 'assistant', parts: [{ type: 'call', id, name: String(name), arguments: asString(text) ?? '' }] };
  if (type === 'function_call_output')
    return {
      role: 'user',
      parts: [{ type: 'result', id, text: textOnly(readContent(output, readPart), 'a tool result') }],
    };
  return role === 'user' || role === 'assistant'
    ? { role, parts: readContent(content, readPart) }
    : declineKind('input item', type);
}

const decodeRequest: Codec['decodeRequest'] = (body) => {
  const {
    input,
    instructions,
    tools,
    tool_choice,
    parallel_tool_calls,
    text,
    max_output_tokens,
    temperature,
    top_p,
    reasoning,
    include,
    ...rest
  } = body;
  const { format, verbosity, ...otherText } = asObject(text);
  declineOthers(
    { ...rest, ...otherText, include: asArray(include).filter((name) => name !== 'reasoning.encrypted_content') },
    [...OPENAI_BOOKKEEPING, 'truncation'],
  );
  const items = typeof input === 'string' ? [{ role: 'user', content: input }] : asObjects(input);
  const isSystem = (item: JsonObject): boolean => item.role === 'system' || item.role === 'developer';
  return {
    system: [{ content: instructions }, ...items.filter(isSystem)].map((item) =>
      textOnly(readContent(item.content, readPart), 'the system prompt'),
    ),
    turns: items.filter((item) => !isSystem(item)).map(readItem),
    tools: asObjects(tools).map((tool) =>
      tool.type === 'function' ? readOpenAiTool(tool) : declineKind('tool', tool.type),
    ),
    toolChoice: readOpenAiToolChoice(tool_choice),
    oneToolAtATime: parallel_tool_calls === false,
    json: readOpenAiJson(asObject(format).type, asObject(format)),
    maxTokens: asNumber(max_output_tokens),
    stop: [],
    tuning: { temperature, topP: top_p, effort: asObject(reasoning).effort, verbosity },
  };
};

function writeTurn(turn: Turn): JsonObject[] {
  if (turn.role === 'assistant') {
    return turn.parts.map((part) =>
      part.type === 'call'
        ? { type: 'function_call', call_id: part.id, name: part.name, arguments: part.arguments || '{}' }
        : { role: 'assistant', content: textOnly([part], 'an answer') },
    );
  }
  const results = partsOfType(turn, 'result').map((part) => ({
    type: 'function_call_output',
    call_id: part.id,
    output: part.isError ? `Error: ${part.text}` : part.text,
  }));
  const content = turn.parts.flatMap((part): JsonObject[] =>
    part.type === 'image'
      ? [{ type: 'input_image', image_url: part.url, detail: 'auto' }]
      : part.type === 'text'
        ? [{ type: 'input_text', text: part.text }]
        : [],
  );
  return content.length > 0 ? [...results, { role: 'user', content }] : results;
}

const encodeRequest: Codec['encodeRequest'] = (request, { model }) => {
  const { turns, tools, toolChoice, json, maxTokens } = request;
  const { temperature, topP, effort, verbosity, ...rest } = request.tuning;
  declineTuning(rest);
  requireToolNames(request, /^[\w-]{1,64}$/);
  if (request.stop.length > 0) decline('a stop sequence');
  const format =
    json &&
    (json.schema
      ? { type: 'json_schema', name: json.name ?? 'output', schema: json.schema, strict: json.strict ?? false }
      : { type: 'json_object' });
  const system = openAiSystemPrompt(request);
  return {
    model,
    input: [...(system ? [{ role: 'system', content: system }] : []), ...turns.flatMap(writeTurn)],
    ...(tools.length > 0 && {
      // Here a tool is strict unless it says otherwise, and most schemas would be refused.
      tools: tools.map(({ name, description, schema, strict = false }) => ({
        type: 'function',
        name,
        description,
        parameters: schema,
        strict,
      })),
      tool_choice: typeof toolChoice === 'object' ? { type: 'function', ...toolChoice } : toolChoice,
      parallel_tool_calls: request.oneToolAtATime ? false : undefined,
    }),
    text: format || verbosity ? { format, verbosity } : undefined,
    max_output_tokens: maxTokens && Math.max(maxTokens, MIN_OUTPUT_TOKENS),
    temperature,
    top_p: topP,
    reasoning: effort ? { effort } : undefined,
    // The app never asked this provider to keep its conversation.
    store: false,
    stream: request.stream || undefined,
  };
};

/** The ids of earlier items mean nothing to another provider. */
function readdress(body: JsonObject, model: string): JsonObject {
  if (!Array.isArray(body.input)) return { ...body, model };
  return { ...body, model, input: asObjects(body.input).map((item) => (item.id ? withoutId(item) : item)) };
}

export const openaiResponsesCodec: Codec = {
  address,
  readdress,
  providerState,
  decodeRequest,
  encodeRequest,
  answerWriter: responsesAnswerWriter,
};
