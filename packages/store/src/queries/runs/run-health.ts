import type { Database } from '../../database.ts';
import { sqlText } from '../../database.ts';
import type { Filters } from '../../filters.ts';
import { rollup } from '../sql/rollup.ts';

/** The counts of runs are exact up to about a thousand, and within about 1% beyond that. */
export interface RunHealth {
  /** The name of the outermost operation. */
  operation: string;
  runs: number;
  /** Those with a call that failed for the user. */
  failed_runs: number;
  calls: number;
  failed_calls: number;
}

/** The worst first. A run spans models and outcomes, so those filters do not apply. */
export function queryRunHealth(db: Database, { operation, ...filters }: Filters): Promise<RunHealth[]> {
  const whole = { ...filters, provider: undefined, model: undefined, category: undefined, outcome: undefined };
  const from = rollup(db, whole, {
    grain: 'calls',
    keys: ['run_operation', "outcome IN ('failed', 'partial') AS failed"],
    measures: ['n', 'runs'],
    where: operation === undefined ? undefined : `run_operation = ${sqlText(operation)}`,
    byDay: true,
  });
  return db.query(
    `SELECT run_operation AS operation, all_runs AS runs, least(failed_runs, all_runs) AS failed_runs, calls, failed_calls
     FROM (SELECT run_operation, sum(n) AS calls, sumIf(n, failed) AS failed_calls,
         least(uniqCombinedMerge(14)(runs), calls) AS all_runs, uniqCombinedMergeIf(14)(runs, failed) AS failed_runs
       FROM ${from} GROUP BY run_operation)
     ORDER BY failed_runs DESC, calls DESC, operation LIMIT 50`,
  );
}
