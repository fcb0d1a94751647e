import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup } from './rollup.ts';

export interface ServiceStatus {
  service: string;
  environment: string;
  last_ms: number;
  last_mode: string;
  last_source: string;
}

/** Over all stored data, so that a service does not drop off the list by going quiet. */
export function queryServices(db: Database, { environment, service }: Filters, now: number): Promise<ServiceStatus[]> {
  // Whole hours at both ends: no edge has to be read from rows.
  const everything = { from: 0, to: (Math.floor(now / 3_600_000) + 2) * 3_600_000, environment, service };
  const { from, params } = rollup(db, everything, {
    grain: 'calls',
    keys: ['service', 'environment', 'mode', 'source'],
    measures: ['last_ts'],
  });
  return db.query(
    `SELECT service, environment, toUnixTimestamp64Milli(max(last_ts)) AS last_ms, argMax(mode, last_ts) AS last_mode, argMax(source, last_ts) AS last_source
     FROM ${from} GROUP BY service, environment ORDER BY service, environment LIMIT 200`,
    params,
  );
}
