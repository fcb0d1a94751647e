import { asArray, asObject, isObject, type JsonObject } from '@faultscope/core';

const COUNT_KEYWORDS = ['minItems', 'maxItems', 'minLength', 'maxLength', 'minProperties', 'maxProperties'];

/** Gemini's OpenAPI dialect (`"type": "STRING"`, `nullable`, counts as strings) as JSON Schema. */
export function geminiSchemaToJsonSchema(schema: unknown): unknown {
  if (!isObject(schema)) return schema;
  const { type, nullable, properties, items, anyOf, propertyOrdering: _order, example: _example, ...rest } = schema;
  const result: JsonObject = rest;
  if (typeof type === 'string' && type !== 'TYPE_UNSPECIFIED') result.type = type.toLowerCase();
  if (properties) {
    result.properties = Object.fromEntries(
      Object.entries(asObject(properties)).map(([name, value]) => [name, geminiSchemaToJsonSchema(value)]),
    );
  }
  if (items) result.items = geminiSchemaToJsonSchema(items);
  if (anyOf) result.anyOf = asArray(anyOf).map(geminiSchemaToJsonSchema);
  for (const keyword of COUNT_KEYWORDS) if (keyword in result) result[keyword] = Number(result[keyword]);
  if (result.format === 'enum') delete result.format;
  // The dialect spells every enum's values as strings.
  if (result.enum && (result.type === 'integer' || result.type === 'number'))
    result.enum = asArray(result.enum).map(Number);
  return nullable ? { anyOf: [result, { type: 'null' }] } : result;
}
