import type { LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { bucketMsFor, rollup } from './rollup.ts';

export interface FailurePoint {
  bucket: number;
  category: LlmErrorCategory;
  count: number;
}

/** Failed attempts over time, rescued ones included. */
export function queryFailureSeries(db: Database, filters: Filters): Promise<FailurePoint[]> {
  const from = rollup(db, filters, {
    grain: 'attempts',
    keys: ['category'],
    measures: ['n'],
    where: "category != 'none'",
    bucketMs: bucketMsFor(filters),
  });
  return db.query(
    `SELECT bucket, category, sum(n) AS count FROM ${from} GROUP BY bucket, category ORDER BY bucket, category`,
  );
}
