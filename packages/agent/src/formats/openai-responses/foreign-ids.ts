// A Responses client refers to earlier output by id. After a fallback those ids mean nothing to its own provider.
import { asObjects, asString, type JsonObject } from '@faultscope/core';
import { isMinted } from '../translation/mint-id.ts';

const MAX_REMEMBERED_ITEMS = 10_000;
const MAX_REMEMBERED_CHARS = 8 * 2 ** 20;

/** Each id's item as JSON that any provider takes, or '' where it has none (a response, reasoning). Oldest first. */
const remembered = new Map<string, string>();
let rememberedChars = 0;

export function isItemReference(item: JsonObject): boolean {
  return item.type === 'item_reference' || (!item.type && !item.role && item.id !== undefined);
}

/** An item of the app's own making, which needs no provider to have seen it. */
export function withoutId({ id: _id, status: _status, ...item }: JsonObject): JsonObject {
  if (item.role !== 'assistant' || typeof item.content === 'string') return item;
  return {
    role: 'assistant',
    content: asObjects(item.content)
      .map((part) => part.text ?? part.refusal)
      .join(''),
  };
}

export function rememberForeignResponse(response: JsonObject): void {
  for (const item of [response, ...asObjects(response.output)]) {
    const id = asString(item.id);
    if (!id || remembered.has(id)) continue;
    const json = item.type === 'message' || item.type === 'function_call' ? JSON.stringify(withoutId(item)) : '';
    remembered.set(id, json);
    rememberedChars += json.length;
  }
  for (const [id, json] of remembered) {
    if (remembered.size <= MAX_REMEMBERED_ITEMS && rememberedChars <= MAX_REMEMBERED_CHARS) break;
    remembered.delete(id);
    rememberedChars -= json.length;
  }
}

const isForeign = (id: unknown): id is string => typeof id === 'string' && (isMinted(id) || remembered.has(id));

/** The request with foreign items written out in full; undefined if it has none; or the problem, if it cannot be mended. */
export function mendForeignIds(body: JsonObject): { body: JsonObject } | { problem: string } | undefined {
  if (isForeign(body.previous_response_id)) {
    return {
      problem:
        '`previous_response_id` names an answer that a fallback model gave, which this provider has never seen. Send the conversation in `input` with `store: false`.',
    };
  }
  const items = asObjects(body.input);
  if (!items.some((item) => isForeign(item.id))) return undefined;
  const input: JsonObject[] = [];
  for (const item of items) {
    const json = isForeign(item.id) ? remembered.get(item.id) : undefined;
    if (!isForeign(item.id)) input.push(item);
    else if (json === '') continue;
    else if (!isItemReference(item)) input.push(withoutId(item));
    else if (json) input.push(JSON.parse(json));
    else
      return {
        problem:
          'An item reference names output that a fallback model gave, and this process does not have it. Set `store: false` so that the client sends earlier turns in full.',
      };
  }
  return { body: { ...body, input } };
}
