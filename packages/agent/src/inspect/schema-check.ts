import { createContext, Script } from 'node:vm';
import { type Schema, Validator } from '@cfworker/json-schema';
import { isObject, type JsonObject, LruCache } from '@faultscope/core';

/** Returns where a value breaks the schema, in the schema's own terms, or undefined. */
type Check = (value: unknown) => string | undefined;

const TYPES = new Set<unknown>(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);
const SCHEMA_MAPS = new Set(['properties', 'patternProperties', 'dependentSchemas', '$defs', 'definitions']);
const SUBSCHEMAS = new Set([
  'items',
  'prefixItems',
  'additionalItems',
  'unevaluatedItems',
  'contains',
  'additionalProperties',
  'unevaluatedProperties',
  'propertyNames',
  'allOf',
  'anyOf',
  'oneOf',
  'not',
  'if',
  'then',
  'else',
]);
const NUMERIC = /^((exclusiveM|m)(in|ax)imum|m(in|ax)(Length|Items|Properties|Contains)|multipleOf)$/;
const MAX_PATTERN_MS = 50;

function isUnderstood(keyword: string, value: unknown): boolean {
  if (keyword === 'type') return [value].flat().every((type) => TYPES.has(type));
  if (keyword === 'required' || keyword === 'enum') return Array.isArray(value);
  if (SCHEMA_MAPS.has(keyword)) return isObject(value);
  return NUMERIC.test(keyword) ? typeof value === 'number' : keyword !== '$dynamicRef';
}

/** A copy that the validator will read as its author meant it. Throws on anything that it would misread. */
function normalise(schema: unknown): unknown {
  if (typeof schema === 'boolean') return schema;
  if (Array.isArray(schema)) return schema.map(normalise);
  if (!isObject(schema)) throw new TypeError('Not a schema');
  // `format` is only an annotation, but the validator would assert it.
  const { format: _format, nullable, ...keywords } = schema;
  const copy: JsonObject = keywords;
  for (const [keyword, value] of Object.entries(keywords)) {
    if (!isUnderstood(keyword, value)) throw new TypeError(`Unknown use of ${keyword}`);
    if (SUBSCHEMAS.has(keyword)) copy[keyword] = normalise(value);
    if (SCHEMA_MAPS.has(keyword))
      copy[keyword] = Object.fromEntries(
        Object.entries(value as JsonObject).map(([name, child]) => [name, normalise(child)]),
      );
  }
  return nullable === true ? { anyOf: [copy, { type: 'null' }] } : copy;
}

let limiter: { script: Script; context: { run?: () => unknown } } | undefined;

/** A pattern can take exponential time on the wrong text, and this runs on the app's event loop. */
function withTimeLimit(run: () => string | undefined): string | undefined {
  limiter ??= { script: new Script('run()'), context: createContext({}) };
  limiter.context.run = run;
  return limiter.script.runInContext(limiter.context, { timeout: MAX_PATTERN_MS });
}

function compile(json: string): Check {
  try {
    const validator = new Validator(normalise(JSON.parse(json)) as Schema, '2020-12');
    const check: Check = (value) => {
      const { valid, errors } = validator.validate(value);
      // The validator's own messages quote the value, which is part of the answer.
      return valid
        ? undefined
        : ((errors.findLast((error) => error.keyword !== 'false') ?? errors[0])?.keywordLocation ?? '#');
    };
    return json.includes('"pattern') ? (value) => withTimeLimit(() => check(value)) : check;
  } catch {
    return () => undefined;
  }
}

const compiled = new LruCache(compile, 200);

/** A schema that we cannot interpret is never held against the model. */
export function schemaViolation(schema: unknown, value: unknown): string | undefined {
  try {
    return isObject(schema) ? compiled.get(JSON.stringify(schema))(value) : undefined;
  } catch {
    return undefined;
  }
}
