import { asArray, asObject, asObjects, asString, isObject, type JsonObject, parseJson } from '@faultscope/core';
import { decline, declineKind } from './decline.ts';
import type { Image, NeutralRequest, Part, ToolUse, Turn } from './neutral.ts';

/** What every provider accepts as a tool call's id. */
const PORTABLE_ID = /^[\w-]{1,40}$/;
export const NO_ARGUMENTS: JsonObject = { type: 'object', properties: {} };
export const JSON_ONLY = 'Answer with a single JSON object and nothing else.';

export const textPart = (text: unknown): Part => ({ type: 'text', text: asString(text) ?? '' });

/** Content that is a string, or a list of parts of which each is read by `readPart`. */
export function readContent(content: unknown, readPart: (part: JsonObject) => Part): Part[] {
  return typeof content === 'string' ? [textPart(content)] : asObjects(content).map(readPart);
}

export function textOnly(parts: readonly Part[], where: string): string {
  return parts.map((part) => (part.type === 'text' ? part.text : decline(`anything but text in ${where}`))).join('\n');
}

export function partsOfType<Type extends Part['type']>({ parts }: Turn, type: Type): Extract<Part, { type: Type }>[] {
  return parts.filter((part): part is Extract<Part, { type: Type }> => part.type === type);
}

export function inlineImage({ url }: Image): { mediaType: string; data: string } | undefined {
  const header = /^data:([^;,]+)[^,]*;base64,/.exec(url);
  return header?.[1] ? { mediaType: header[1], data: url.slice(header[0].length) } : undefined;
}

export function argumentsOf(call: ToolUse): JsonObject {
  const value = parseJson(call.arguments || '{}');
  return isObject(value) ? value : decline('a tool call whose arguments are not a JSON object');
}

export function readStop(stop: unknown): string[] {
  return typeof stop === 'string' ? [stop] : asArray(stop).map(String);
}

/** OpenAI's two formats spell a tool choice alike, but for the nesting of the name. */
export function readOpenAiToolChoice(choice: unknown): NeutralRequest['toolChoice'] {
  if (choice === 'auto' || choice === 'none' || choice === 'required') return choice;
  if (!choice) return undefined;
  const { type, name, function: nested } = asObject(choice);
  return type === 'function' ? { name: String(name ?? asObject(nested).name) } : declineKind('tool choice', type);
}

export function requireToolNames({ tools }: NeutralRequest, allowed: RegExp): void {
  if (!tools.every((tool) => allowed.test(tool.name))) decline("a tool's name");
}

/** For OpenAI's formats: a schema must describe an object, and JSON mode needs the word in the prompt. */
export function openAiSystemPrompt({ system, json }: NeutralRequest): string | undefined {
  if (json?.schema && json.schema.type !== 'object') decline('an output schema that is not an object');
  return (json && !json.schema ? [...system, JSON_ONLY] : system).join('\n\n') || undefined;
}

/** For providers that want the user to speak first. */
export function startingWithUser(turns: Turn[]): Turn[] {
  return turns[0]?.role === 'assistant'
    ? [{ role: 'user', parts: [textPart('(The conversation begins.)')] }, ...turns]
    : turns;
}

/** Puts turns in the strictest order that any provider asks for: roles alternate, results lead, ids are plain and unique. */
export function tidyTurns(given: readonly Turn[]): Turn[] {
  const turns: Turn[] = [];
  const ids = new Map<string, string>();
  const used: string[] = [];
  const withPortableId = (part: Part): Part => {
    if (part.type === 'result') return { ...part, id: ids.get(part.id) ?? decline('a tool result without its call') };
    if (part.type !== 'call') return part;
    const id = PORTABLE_ID.test(part.id) && !used.includes(part.id) ? part.id : `call_renamed_${used.length}`;
    ids.set(part.id, id);
    used.push(id);
    return { ...part, id };
  };
  for (const { role, parts } of given) {
    const kept = parts.filter((part) => part.type !== 'text' || part.text.trim() !== '').map(withPortableId);
    const last = turns.at(-1);
    if (role === 'assistant' && kept.some((part) => part.type === 'image')) decline("an image in the assistant's turn");
    if (last?.role === role) last.parts.push(...kept);
    else if (kept.length > 0) turns.push({ role, parts: kept });
  }
  // Gemini pairs results with calls by their order.
  const place = (part: Part): number => (part.type === 'result' ? used.indexOf(part.id) : used.length);
  for (const turn of turns) turn.parts.sort((a, b) => place(a) - place(b));
  if (turns.at(-1)?.role !== 'user') decline("a conversation that does not end with the user's turn");
  return turns;
}
