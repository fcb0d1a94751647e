import { type Params, sqlText, sqlTime } from '../database.ts';
import { DIMENSIONS, type Dimension, type Filters, type TimeRange } from '../filters.ts';

/** Over attempts, provider, model and category match one attempt. Over calls, they mean the requested target and the first failure. */
export type Grain = 'attempts' | 'calls';

const CALL_COLUMN: Partial<Record<Dimension, string>> = {
  provider: 'requested_provider',
  model: 'requested_model',
  category: 'first_failure',
};

export function columnOf(name: Dimension, grain: Grain): string {
  return (grain === 'calls' && CALL_COLUMN[name]) || name;
}

/** Without parameters, so that alerts can use it. */
export function amongConditions(among: Filters['among'], grain: Grain): string[] {
  return DIMENSIONS.flatMap((name) =>
    among?.[name] ? `${columnOf(name, grain)} IN (${among[name].map(sqlText).join(', ')})` : [],
  );
}

export function dimensionConditions(filters: Filters, grain: Grain): { sql: string; params: Params } {
  const given = DIMENSIONS.filter((name) => filters[name] !== undefined);
  return {
    sql: [
      grain === 'calls' ? 'is_call' : 'true',
      ...given.map((name) => `${columnOf(name, grain)} = {${name}:String}`),
      ...amongConditions(filters.among, grain),
    ].join(' AND '),
    params: Object.fromEntries(given.map((name) => [name, filters[name] ?? ''])),
  };
}

export function inRange({ from, to }: TimeRange): string {
  return `ts >= ${sqlTime(from)} AND ts < ${sqlTime(to)}`;
}
