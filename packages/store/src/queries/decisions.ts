import { ERROR_CATEGORIES, isTransientCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup } from './rollup.ts';

export interface Decisions {
  service: string;
  mode: string;
  retries: number;
  fallbacks: number;
  /** Failures that no retry could cure, though their status would have made an SDK try. */
  pointless_retries: number;
  /** Requests not sent, as the target or key was known to be down, or its queue was too long. */
  circuit_skips: number;
}

const PERMANENT = ERROR_CATEGORIES.filter((category) => !isTransientCategory(category)).map(
  (category) => `'${category}'`,
);

/** What the policy decided, or in observe mode would have. */
export function queryDecisions(db: Database, filters: Filters): Promise<Decisions[]> {
  const keys = ['service', 'mode', 'decision', 'category', 'skipped', 'looks_retryable'];
  const from = rollup(db, filters, {
    grain: 'attempts',
    keys,
    measures: ['n'],
    where: "category != 'none' AND (decision != '' OR skipped)",
  });
  return db.query(
    `SELECT service, mode, sumIf(n, decision = 'retry') AS retries, sumIf(n, decision = 'fallback') AS fallbacks,
       sumIf(n, looks_retryable AND decision != 'retry' AND category IN (${PERMANENT.join(', ')})) AS pointless_retries, sumIf(n, skipped) AS circuit_skips
     FROM ${from} GROUP BY service, mode ORDER BY service, mode`,
  );
}
