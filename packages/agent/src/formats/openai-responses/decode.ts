import { asArray, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import { readAttachment } from '../translation/attachments.ts';
import { readContent, textOnly, textPart } from '../translation/conversation.ts';
import { decline, declineKind, leaveOut } from '../translation/decline.ts';
import type { Codec, Content, NeutralRequest, Turn } from '../translation/neutral.ts';
import { readOpenAiJson, readOpenAiTool, withToolChoice } from '../translation/openai.ts';

const APP_TOOLS = /^(function|custom|namespace)$/;
const APP_ITEMS = /^(message|reasoning|additional_tools|(function|custom_tool)_call(_output)?)$/;

export function hostedTool(body: JsonObject): string | undefined {
  const isHosted =
    asObjects(body.tools).some((tool) => !APP_TOOLS.test(String(tool.type))) ||
    asObjects(body.input).some(
      (item) => !APP_ITEMS.test(String(item.type ?? 'message')) && item.execution !== 'client',
    );
  return isHosted ? 'a hosted tool' : undefined;
}

function readPart(part: JsonObject): Content {
  if (/^(input_text|output_text|text|refusal)$/.test(String(part.type))) return textPart(part.text ?? part.refusal);
  if (part.type === 'input_image') return readAttachment({ kind: 'image', content: part.image_url });
  if (part.type !== 'input_file') return declineKind('content part', part.type);
  return readAttachment({ kind: 'document', content: part.file_data ?? part.file_url, name: part.filename });
}

function readItem(item: JsonObject): Turn | Turn[] {
  const { type = 'message', role, name = 'tool_search', arguments: given } = item;
  const id = String(item.call_id);
  switch (type) {
    case 'function_call':
    case 'tool_search_call':
      return {
        role: 'assistant',
        parts: [{ type: 'call', id, name: String(name), arguments: asString(given) ?? JSON.stringify(given ?? {}) }],
      };
    case 'function_call_output':
      return { role: 'user', parts: [{ type: 'result', id, parts: readContent(item.output, readPart) }] };
    case 'tool_search_output': {
      const found = asObjects(item.tools).map((tool) => tool.name);
      return {
        role: 'user',
        parts: [{ type: 'result', id, parts: [textPart(`Tools now available: ${found.join(', ')}`)] }],
      };
    }
    case 'additional_tools':
      return [];
    default:
      return role === 'user' || role === 'assistant'
        ? { role, parts: readContent(item.content, readPart) }
        : declineKind('input item', type);
  }
}

/** Tools that are added along the way, or grouped in a namespace, are all offered from the start elsewhere. */
function readTools(lists: readonly unknown[]): NeutralRequest['tools'] {
  const groups = lists.flatMap(asObjects);
  const tools = groups.flatMap((tool) => (tool.type === 'namespace' ? asObjects(tool.tools) : [tool]));
  const inNamespaces = groups.flatMap((tool) => asObjects(tool.tools).map(({ name }) => name));
  if (new Set(inNamespaces).size < inNamespaces.length) decline('one function name in two namespaces');
  const read = tools.map((tool) => (tool.type === 'function' ? readOpenAiTool(tool) : declineKind('tool', tool.type)));
  return [...new Map(read.map((tool) => [tool.name, tool])).values()];
}

export const decodeRequest: Codec['decodeRequest'] = (body, note) => {
  const { input, instructions, tools, tool_choice, parallel_tool_calls, text, include, ...rest } = body;
  const { format, ...otherText } = asObject(text);
  leaveOut({ ...rest, ...otherText, logprobs: asArray(include).some((name) => /logprobs/.test(String(name))) }, note);
  const items: JsonObject[] = typeof input === 'string' ? [{ role: 'user', content: input }] : asObjects(input);
  const isSystem = (item: JsonObject): boolean =>
    (item.role === 'system' || item.role === 'developer') && item.type !== 'additional_tools';
  return {
    system: [{ content: instructions }, ...items.filter(isSystem)].map((item) =>
      textOnly(readContent(item.content, readPart), 'the system prompt'),
    ),
    turns: items.filter((item) => !isSystem(item)).flatMap(readItem),
    ...withToolChoice(readTools([tools, ...items.map((item) => item.tools)]), tool_choice),
    oneToolAtATime: parallel_tool_calls === false,
    json: readOpenAiJson(asObject(format).type, asObject(format)),
    stop: [],
  };
};
