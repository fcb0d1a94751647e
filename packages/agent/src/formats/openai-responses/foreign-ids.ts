// A Responses client refers to earlier output by id, and an id means nothing to any provider but the one that gave it.
import { asObjects, asString, type JsonObject } from '@faultscope/core';
import { mapObjects } from '../translation/map-objects.ts';
import { isMinted } from '../translation/mint-id.ts';

const MAX_REMEMBERED_ITEMS = 10_000;
const MAX_REMEMBERED_CHARS = 8 * 2 ** 20;

/** Each id's item as JSON that any provider takes, or '' where it has none (a response, reasoning). Oldest first. */
const remembered = new Map<string, { json: string; foreign: boolean }>();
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
  remember([response, ...asObjects(response.output)], true);
}

/** So that a later turn which refers to this one can fall back. A hosted tool's items cannot, and are left unknown. */
export function rememberOwnResponse(response: JsonObject): void {
  const isPortable = ({ type }: JsonObject): boolean =>
    type === 'message' || type === 'function_call' || type === 'reasoning';
  if (response.store !== false) remember(asObjects(response.output).filter(isPortable), false);
}

function remember(items: readonly JsonObject[], foreign: boolean): void {
  for (const item of items) {
    const id = asString(item.id);
    if (!id || remembered.has(id)) continue;
    const json = item.type === 'message' || item.type === 'function_call' ? JSON.stringify(withoutId(item)) : '';
    remembered.set(id, { json, foreign });
    rememberedChars += json.length;
  }
  for (const [id, { json }] of remembered) {
    if (remembered.size <= MAX_REMEMBERED_ITEMS && rememberedChars <= MAX_REMEMBERED_CHARS) break;
    remembered.delete(id);
    rememberedChars -= json.length;
  }
}

const isForeign = (id: unknown): id is string =>
  typeof id === 'string' && (isMinted(id) || remembered.get(id)?.foreign === true);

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
    const json = isForeign(item.id) ? remembered.get(item.id)?.json : undefined;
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

/** The request with each reference that this process knows written out in full. */
export function writeOutReferences(body: JsonObject): JsonObject {
  return mapObjects(body, 'input', (item) => {
    const json = isItemReference(item) ? remembered.get(String(item.id))?.json : undefined;
    return json === undefined ? item : json ? JSON.parse(json) : undefined;
  });
}
