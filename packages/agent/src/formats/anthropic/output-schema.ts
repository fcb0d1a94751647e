import { asArray, asObject, isObject, type JsonObject } from '@faultscope/core';

const FORMATS = /^(date-time|time|date|duration|email|hostname|uri|ipv4|ipv6|uuid)$/;
const KEPT = new Set(['type', 'title', 'enum', 'const', 'required', 'default', '$ref']);

/**
 * Anthropic's structured output takes closed objects and few constraints. The others move into the description,
 * and the answer is still checked against the schema that the app gave. Undefined for one with free-form objects.
 */
export function anthropicOutputSchema(schema: unknown): JsonObject | undefined {
  let hasFreeObjects = false;
  const closed = close(schema, () => {
    hasFreeObjects = true;
  });
  return hasFreeObjects ? undefined : closed;
}

function close(schema: unknown, onFreeObject: () => void): JsonObject {
  const closeChild = (child: unknown): JsonObject => close(child, onFreeObject);
  const { $schema: _dialect, description, additionalProperties, ...keywords } = asObject(schema);
  const result: JsonObject = {};
  const notes = typeof description === 'string' ? [description] : [];
  for (const [keyword, value] of Object.entries(keywords)) {
    if (keyword === 'properties' || keyword === '$defs' || keyword === 'definitions') {
      result[keyword] = Object.fromEntries(
        Object.entries(asObject(value)).map(([name, child]) => [name, closeChild(child)]),
      );
    } else if (/^(any|one|all)Of$/.test(keyword))
      result[keyword.replace('one', 'any')] = asArray(value).map(closeChild);
    else if (keyword === 'items' && isObject(value)) result.items = closeChild(value);
    else if (
      KEPT.has(keyword) ||
      (keyword === 'format' && FORMATS.test(String(value))) ||
      (keyword === 'minItems' && Number(value) <= 1)
    )
      result[keyword] = value;
    else notes.push(`(${keyword}: ${JSON.stringify(value)})`);
  }
  if ([keywords.type].flat().includes('object')) {
    if (!result.properties && additionalProperties !== false) onFreeObject();
    result.additionalProperties = false;
  }
  if (notes.length > 0) result.description = notes.join(' ');
  return result;
}
