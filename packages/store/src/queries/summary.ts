import { type CallOutcome, OUTCOMES } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { type Percentiles, queryPercentiles } from './latency.ts';
import { rollup } from './rollup.ts';

export interface Summary extends Record<CallOutcome, number> {
  calls: number;
  fallback_calls: number;
  p50_latency_ms: number | null;
  p95_latency_ms: number | null;
  p95_first_content_ms: number | null;
}

export const OUTCOME_SUMS: string = OUTCOMES.map((outcome) => `sumIf(n, outcome = '${outcome}') AS ${outcome}`).join(
  ', ',
);

/** `latency` spares a query where the caller has asked for the percentiles already. */
export async function querySummary(
  db: Database,
  filters: Filters,
  latency: Promise<Percentiles> = queryPercentiles(db, filters),
): Promise<Summary> {
  const from = rollup(db, filters, { grain: 'calls', keys: ['outcome', 'fallback_used'], measures: ['n'] });
  const [[counts], { p50, p95, first_content_p95 }] = await Promise.all([
    db.query<Summary>(
      `SELECT sum(n) AS calls, ${OUTCOME_SUMS}, sumIf(n, fallback_used) AS fallback_calls FROM ${from}`,
    ),
    latency,
  ]);
  if (!counts) throw new Error('An aggregate query returned no row');
  return { ...counts, p50_latency_ms: p50, p95_latency_ms: p95, p95_first_content_ms: first_content_p95 };
}
