import type { Database } from '../database.ts';
import type { TimeRange } from '../filters.ts';
import { rollup, wholeHoursAround } from './rollup.ts';

const FACETS = ['environment', 'service', 'account', 'operation', 'provider', 'model'] as const;
export type Facets = Record<(typeof FACETS)[number], string[]>;

/** The values that each filter can take in a period: the 100 most frequent. */
export async function queryFacets(db: Database, range: TimeRange): Promise<Facets> {
  const source = rollup(db, wholeHoursAround(range), { grain: 'attempts', keys: FACETS, measures: ['n'] });
  const lists = FACETS.map((name) => `arraySort(topKWeighted(100)(toString(${name}), n)) AS ${name}`);
  const [facets] = await db.query<Facets>(`SELECT ${lists.join(', ')} FROM ${source}`);
  return facets ?? { environment: [], service: [], account: [], operation: [], provider: [], model: [] };
}
