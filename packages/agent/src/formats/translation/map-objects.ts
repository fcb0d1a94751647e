import { isObject, type JsonObject } from '@faultscope/core';

/**
 * `object` with each object in its list `key` changed, or removed by undefined. Where nothing changes it is the same
 * object, so that a request which needs no mending goes out byte for byte.
 */
export function mapObjects(
  object: JsonObject,
  key: string,
  change: (item: JsonObject, index: number) => JsonObject | undefined,
): JsonObject {
  const list = object[key];
  if (!Array.isArray(list)) return object;
  const changed = list.map((item: unknown, index) => (isObject(item) ? change(item, index) : item));
  if (changed.every((item, index) => item === list[index])) return object;
  return { ...object, [key]: changed.filter((item) => item !== undefined) };
}

/** The same object if it has none of these keys. */
export function without(object: JsonObject, ...keys: readonly string[]): JsonObject {
  if (!keys.some((key) => key in object)) return object;
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}
