import { asArray, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import { readAttachment, textDocument } from '../translation/attachments.ts';
import { contentOnly, readContent, readStop, textOnly, textPart } from '../translation/conversation.ts';
import { declineKind, leaveOut } from '../translation/decline.ts';
import type { Codec, NeutralRequest, Part } from '../translation/neutral.ts';

export function hostedTool(body: JsonObject): string | undefined {
  const blocks = asObjects(body.messages).flatMap((message) => asObjects(message.content));
  const isHosted =
    asArray(body.mcp_servers).length > 0 ||
    asObjects(body.tools).some((tool) => !tool.input_schema) ||
    blocks.some((block) => block.type === 'server_tool_use' || block.type === 'mcp_tool_use');
  return isHosted ? 'a hosted tool' : undefined;
}

function readDocument({ source: given, title, context }: JsonObject): Part[] {
  const source = asObject(given);
  const name = asString(title);
  const notes = context ? [textPart(context)] : [];
  if (source.type === 'text') return [...notes, textDocument(String(source.data), name)];
  if (source.type === 'content') return [...notes, textPart(name), ...readContent(source.content, readBlock)];
  const content = source.url ?? source.data;
  return [...notes, readAttachment({ kind: 'document', content, mediaType: source.media_type, name })];
}

function readBlock(block: JsonObject): Part | Part[] {
  const source = asObject(block.source);
  switch (block.type) {
    case 'text':
      return textPart(block.text);
    case 'image':
      return readAttachment({ kind: 'image', content: source.url ?? source.data, mediaType: source.media_type });
    case 'document':
      return readDocument(block);
    case 'search_result':
      return [textPart(`${block.title} (${block.source})`), ...readContent(block.content, readBlock)];
    case 'compaction':
      return textPart(block.content);
    // Tools that Claude loads on demand are all offered from the start elsewhere.
    case 'tool_reference':
      return textPart(`The tool ${block.tool_name} is available.`);
    case 'tool_addition':
      return [];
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
        parts: contentOnly(readContent(block.content, readBlock)),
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

export const decodeRequest: Codec['decodeRequest'] = (body, note) => {
  const { system, messages, tools, tool_choice, output_config, output_format, stop_sequences, ...rest } = body;
  const { format = output_format, ...otherOutput } = asObject(output_config);
  leaveOut({ ...rest, ...otherOutput }, note);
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
    stop: readStop(stop_sequences),
  };
};
