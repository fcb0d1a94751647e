import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from '@faultscope/core';
import { readAttachment } from '../translation/attachments.ts';
import { readContent, readStop, textOnly, textPart } from '../translation/conversation.ts';
import { declineKind, leaveOut } from '../translation/decline.ts';
import { without } from '../translation/map-objects.ts';
import type { Codec, Content, Part, Turn } from '../translation/neutral.ts';
import { readOpenAiJson, readOpenAiTool, withToolChoice } from '../translation/openai.ts';
import type { NoteAdjusted } from '../translation/quirks.ts';

export function hostedTool(body: JsonObject): string | undefined {
  const searches = ['web_search_options', 'search_settings', 'search_parameters', 'plugins'].some((name) => body[name]);
  const hosted = asObjects(body.tools).some(({ type = 'function' }) => type !== 'function' && type !== 'custom');
  return searches || hosted ? 'a hosted tool' : undefined;
}

export function readPart(part: JsonObject): Content {
  const file = asObject(part.file);
  switch (part.type) {
    case 'text':
    case 'refusal':
      return textPart(part.text ?? part.refusal);
    case 'image_url':
      return readAttachment({ kind: 'image', content: asObject(part.image_url).url ?? part.image_url });
    case 'file':
      return readAttachment({ kind: 'document', content: file.file_data, name: file.filename });
    case 'document_url':
      return readAttachment({ kind: 'document', content: part.document_url, name: part.document_name });
    default:
      return declineKind('content part', part.type);
  }
}

function readTurn(message: JsonObject, note: NoteAdjusted): Turn {
  const { role, content, refusal, tool_calls, tool_call_id, name, ...rest } = message;
  // The first two repeat what is in the content, and the last marks a prefill, as does its being the last turn.
  leaveOut(without(rest, 'annotations', 'parsed', 'prefix'), note);
  const parts = readContent(content ?? refusal, readPart);
  if (role === 'tool') return { role: 'user', parts: [{ type: 'result', id: String(tool_call_id), parts }] };
  if (role !== 'user' && role !== 'assistant') return declineKind('role', role);
  if (name) note('name');
  const calls = asObjects(tool_calls).map(({ id, type, function: invoked }): Part => {
    if (!isObject(invoked)) return declineKind('tool call', type);
    const text = asString(invoked.arguments) ?? JSON.stringify(invoked.arguments ?? {});
    return { type: 'call', id: String(id), name: String(invoked.name), arguments: text };
  });
  return { role, parts: [...parts, ...calls] };
}

export const decodeRequest: Codec['decodeRequest'] = (body, note) => {
  const { messages, tools, tool_choice, parallel_tool_calls, response_format, stop, modalities, ...rest } = body;
  leaveOut({ ...rest, modalities: asArray(modalities).filter((modality) => modality !== 'text') }, note);
  const isSystem = (message: JsonObject): boolean => message.role === 'system' || message.role === 'developer';
  const format = asObject(response_format);
  const offered = asObjects(tools).map((tool) =>
    isObject(tool.function) ? readOpenAiTool(tool.function) : declineKind('tool', tool.type),
  );
  return {
    system: asObjects(messages)
      .filter(isSystem)
      .map((message) => textOnly(readContent(message.content, readPart), 'the system prompt')),
    turns: asObjects(messages)
      .filter((message) => !isSystem(message))
      .map((message) => readTurn(message, note)),
    ...withToolChoice(offered, tool_choice),
    oneToolAtATime: parallel_tool_calls === false,
    json: readOpenAiJson(format.type, asObject(format.json_schema)),
    stop: readStop(stop),
  };
};
