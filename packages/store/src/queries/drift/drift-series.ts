import { type Database, sqlText } from '../../database.ts';
import type { Filters } from '../../filters.ts';
import { bucketMsFor, rollup } from '../sql/rollup.ts';

export interface DriftPoint {
  operation: string;
  bucket: number;
  calls: number;
  moved: number;
  moved_down: number;
}

/** Calls served by another model over time, for the operations that had any. */
export function queryDriftSeries(db: Database, filters: Filters, operations: string[]): Promise<DriftPoint[]> {
  const spec = {
    grain: 'calls',
    keys: ['operation', 'fallback_used', 'downgraded'],
    measures: ['n'],
    bucketMs: bucketMsFor(filters),
  } as const;
  const from = rollup(db, filters, spec);
  const wanted = operations.map(sqlText);
  return db.query(
    `SELECT operation, bucket, sum(n) AS calls, sumIf(n, fallback_used) AS moved, sumIf(n, downgraded) AS moved_down
     FROM ${from} WHERE operation IN (${["''", ...wanted].join(', ')}) GROUP BY operation, bucket ORDER BY operation, bucket`,
  );
}
