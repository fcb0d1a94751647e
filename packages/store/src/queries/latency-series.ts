import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { bucketMsFor, percentile, rollup } from './rollup.ts';

export interface LatencyPoint {
  bucket: number;
  p50: number | null;
  p95: number | null;
  first_content_p95: number | null;
}

export function queryLatencySeries(db: Database, filters: Filters): Promise<LatencyPoint[]> {
  const { from, params } = rollup(db, filters, {
    grain: 'calls',
    keys: [],
    measures: ['latency', 'first_content'],
    bucketMs: bucketMsFor(filters),
  });
  return db.query(
    `SELECT bucket, ${percentile('latency', 50)} AS p50, ${percentile('latency', 95)} AS p95, ${percentile('first_content', 95)} AS first_content_p95
     FROM ${from} GROUP BY bucket ORDER BY bucket`,
    params,
  );
}
