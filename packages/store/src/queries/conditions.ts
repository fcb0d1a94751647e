import { sqlText, sqlTime } from '../database.ts';
import { DIMENSIONS, type Dimension, type Filters, type TimeRange } from '../filters.ts';

/**
 * Over attempts, provider, model and category match one attempt. Over calls, they mean the requested target and the
 * first failure. `attempts_of_calls` is every attempt of the calls that match.
 */
export type Grain = 'attempts' | 'calls' | 'attempts_of_calls';

const CALL_COLUMN: Partial<Record<Dimension, string>> = {
  provider: 'requested_provider',
  model: 'requested_model',
  category: 'first_failure',
};

export function columnOf(name: Dimension, grain: Grain): string {
  return (grain !== 'attempts' && CALL_COLUMN[name]) || name;
}

export function amongConditions(among: Partial<Record<Dimension, string[]>>, grain: Grain): string[] {
  return DIMENSIONS.flatMap((name) =>
    among[name] ? `${columnOf(name, grain)} IN (${among[name].map(sqlText).join(', ')})` : [],
  );
}

export function dimensionConditions(filters: Filters, grain: Grain): string {
  const single = Object.fromEntries(
    DIMENSIONS.map((name) => [name, filters[name] === undefined ? undefined : [filters[name]]]),
  );
  return [
    grain === 'calls' ? 'is_call' : 'true',
    ...amongConditions(single, grain),
    filters.where ? `(${filters.where})` : 'true',
  ].join(' AND ');
}

export function inRange({ from, to }: TimeRange): string {
  return `ts >= ${sqlTime(from)} AND ts < ${sqlTime(to)}`;
}
