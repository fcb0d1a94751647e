import type { CallOutcome, LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../../database.ts';
import type { Filters } from '../../filters.ts';
import { type Priced, type Pricer, queryCosts } from '../costs.ts';
import { rollup } from '../sql/rollup.ts';

/** What calls are divided by, to find where they went. */
export interface FlowKeys {
  operation: string;
  requested_provider: string;
  requested_model: string;
  served_provider: string;
  served_model: string;
  fallback_used: boolean;
  downgraded: boolean;
  outcome: CallOutcome;
  error_category: LlmErrorCategory | 'none';
}

export interface Tally extends FlowKeys {
  fallback_cause: LlmErrorCategory | 'override' | '';
  calls: number;
  latency_total: number;
}

const FLOW_KEYS = [
  'operation',
  'requested_provider',
  'requested_model',
  'served_provider',
  'served_model',
  'fallback_used',
  'downgraded',
  'outcome',
  'error_category',
];

export function tally(db: Database, filters: Filters): Promise<Tally[]> {
  const keys = [...FLOW_KEYS, 'fallback_cause'];
  const from = rollup(db, filters, { grain: 'calls', keys, measures: ['n', 'latency_sum'] });
  return db.query(
    `SELECT ${keys.join(', ')}, sum(n) AS calls, sum(latency_sum) AS latency_total
     FROM ${from} GROUP BY ${keys.join(', ')} ORDER BY ${keys.join(', ')}`,
  );
}

/** Of all of the calls' attempts, failed ones included. */
export function flowCosts(db: Database, filters: Filters, price: Pricer): Promise<Priced<FlowKeys>[]> {
  return queryCosts(db, { ...filters, match: 'requested' }, price, { columns: FLOW_KEYS });
}

export const sum = (rows: readonly Tally[], value: (row: Tally) => number = (row) => row.calls): number =>
  rows.reduce((total, row) => total + value(row), 0);

/** Gives the rows that agree with a given one in all of `keys`. */
export function groups<Row extends FlowKeys>(
  rows: readonly Row[],
  ...keys: (keyof FlowKeys)[]
): (like: FlowKeys) => Row[] {
  const idOf = (row: FlowKeys): string => JSON.stringify(keys.map((key) => row[key]));
  const grouped = Map.groupBy(rows, idOf);
  return (like) => grouped.get(idOf(like)) ?? [];
}

/** The first row of each group. */
export const leaders = (rows: readonly Tally[], groupOf: (like: Tally) => Tally[]): Tally[] =>
  rows.filter((row) => groupOf(row)[0] === row);
