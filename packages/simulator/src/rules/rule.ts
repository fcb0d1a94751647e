import type { IncomingHttpHeaders } from 'node:http';
import { type Json, object } from '../json.ts';

export interface RequestContext {
  headers: IncomingHttpHeaders;
  /** Whether this simulator gave out the id. */
  issued(id: unknown): boolean;
}

/** Given each rule's message and whether the request breaks it, the first that is broken. */
export function firstBroken(rules: Record<string, unknown>): string | undefined {
  return Object.keys(rules).find((message) => rules[message]);
}

export const outside = (value: unknown, min: number, max: number): boolean =>
  value !== undefined && value !== null && !(typeof value === 'number' && value >= min && value <= max);

export const hasOtherKeys = (value: Json, allowed: string): boolean =>
  Object.keys(value).some((key) => !allowed.split(' ').includes(key));

export const sameItems = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  JSON.stringify(a.toSorted()) === JSON.stringify(b.toSorted());

/** A schema and every schema inside it. */
export function schemasIn(schema: unknown): Json[] {
  if (!schema) return [];
  const { properties, $defs, items, anyOf } = object(schema);
  const children = [...Object.values(object(properties)), ...Object.values(object($defs)), items, ...[anyOf].flat()];
  return [object(schema), ...children.flatMap(schemasIn)];
}
