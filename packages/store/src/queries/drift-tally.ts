import type { CallOutcome, LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup, TOKEN_SUMS } from './rollup.ts';
import type { Usage } from './spend.ts';

export interface Tally extends Usage {
  operation: string;
  requested_provider: string;
  requested_model: string;
  served_provider: string;
  served_model: string;
  downgraded: boolean;
  response_model: string;
  fallback_used: boolean;
  outcome: CallOutcome;
  first_failure: LlmErrorCategory | 'none';
  error_category: LlmErrorCategory | 'none';
  latency_total: number;
  first_ms: number;
}

const KEYS = [
  'operation',
  'requested_provider',
  'requested_model',
  'served_provider',
  'served_model',
  'response_model',
  'fallback_used',
  'downgraded',
  'outcome',
  'first_failure',
  'error_category',
];

export function tally(db: Database, filters: Filters): Promise<Tally[]> {
  const from = rollup(db, filters, {
    grain: 'calls',
    keys: KEYS,
    measures: ['n', 'latency_sum', 'first_ts', 'input', 'output', 'cache_read', 'cache_write'],
  });
  return db.query(
    `SELECT ${KEYS.join(', ')}, sum(n) AS attempts, sum(latency_sum) AS latency_total, toUnixTimestamp64Milli(min(first_ts)) AS first_ms, ${TOKEN_SUMS}
     FROM ${from} GROUP BY ${KEYS.join(', ')} ORDER BY ${KEYS.join(', ')}`,
  );
}

export const sum = (rows: readonly Tally[], value: (row: Tally) => number = (row) => row.attempts): number =>
  rows.reduce((total, row) => total + value(row), 0);

export function groups(rows: readonly Tally[], ...keys: (keyof Tally)[]): (like: Tally) => Tally[] {
  const idOf = (row: Tally): string => JSON.stringify(keys.map((key) => row[key]));
  const grouped = Map.groupBy(rows, idOf);
  return (like) => grouped.get(idOf(like)) ?? [];
}

/** The first row of each group. */
export const leaders = (rows: readonly Tally[], groupOf: (like: Tally) => Tally[]): Tally[] =>
  rows.filter((row) => groupOf(row)[0] === row);
