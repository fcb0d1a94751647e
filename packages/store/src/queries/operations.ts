import type { CallOutcome, LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup } from './rollup.ts';
import { OUTCOME_SUMS } from './summary.ts';

export interface OperationHealth extends Record<CallOutcome, number> {
  operation: string;
  calls: number;
  /** What most often reached users. */
  top_failure: LlmErrorCategory | 'none';
}

/** The worst first: by calls that failed for the user. */
export function queryOperations(db: Database, filters: Filters): Promise<OperationHealth[]> {
  const from = rollup(db, filters, {
    grain: 'calls',
    keys: ['operation', 'outcome', 'error_category'],
    measures: ['n'],
  });
  return db.query(
    `SELECT operation, sum(n) AS calls, ${OUTCOME_SUMS}, argMax(error_category, (if(error_category = 'none', 0, n), error_category = 'none', error_category)) AS top_failure
     FROM (SELECT operation, outcome, error_category, sum(n) AS n FROM ${from} GROUP BY operation, outcome, error_category)
     GROUP BY operation ORDER BY failed + partial DESC, rescued DESC, calls DESC, operation LIMIT 8`,
  );
}
