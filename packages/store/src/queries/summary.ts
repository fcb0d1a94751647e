import { type CallOutcome, OUTCOMES } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { percentile, rollup } from './rollup.ts';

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

export async function querySummary(db: Database, filters: Filters): Promise<Summary> {
  const { from, params } = rollup(db, filters, {
    grain: 'calls',
    keys: ['outcome', 'fallback_used'],
    measures: ['n', 'latency', 'first_content'],
  });
  const [summary] = await db.query<Summary>(
    `SELECT sum(n) AS calls, ${OUTCOME_SUMS}, sumIf(n, fallback_used) AS fallback_calls,
       ${percentile('latency', 50)} AS p50_latency_ms, ${percentile('latency', 95)} AS p95_latency_ms,
       ${percentile('first_content', 95)} AS p95_first_content_ms
     FROM ${from}`,
    params,
  );
  if (!summary) throw new Error('An aggregate query returned no row');
  return summary;
}
