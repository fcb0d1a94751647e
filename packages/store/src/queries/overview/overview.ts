import type { Incident } from '@faultscope/core/alerts';
import type { Filters } from '@faultscope/core/filters';
import type { Database } from '../../database.ts';
import type { StoredCall } from '../../stored-call.ts';
import { queryCalls } from '../calls/calls.ts';
import { queryIncidents } from '../incidents/incidents.ts';
import { type Decisions, type FailurePoint, queryFailures } from './failures.ts';
import { type LatencyPoint, queryLatency } from './latency.ts';
import { queryServices, type ServiceStatus } from './services.ts';
import { querySpend, type SpendLine } from './spend.ts';
import { type OperationHealth, queryCallCounts, type Summary, toSummary } from './summary.ts';

export interface Overview {
  incidents: Incident[];
  summary: Summary;
  failures: FailurePoint[];
  latency: LatencyPoint[];
  operations: OperationHealth[];
  spend: SpendLine[];
  decisions: Decisions[];
  services: ServiceStatus[];
  latest: StoredCall[];
}

/** Every figure is about the same calls: those that the summary counts. */
export async function queryOverview(db: Database, asked: Filters, now: number): Promise<Overview> {
  const filters: Filters = { ...asked, match: 'requested' };
  const [incidents, spend, latency, counts, failures, services, { calls: latest }] = await Promise.all([
    queryIncidents(db, filters),
    querySpend(db, filters),
    queryLatency(db, filters),
    queryCallCounts(db, filters),
    queryFailures(db, filters),
    queryServices(db, filters, now),
    queryCalls(db, filters, { limit: 5 }),
  ]);
  return {
    incidents,
    summary: toSummary(counts.total, latency.overall),
    failures: failures.series,
    latency: latency.series,
    operations: counts.operations,
    spend,
    decisions: failures.decisions,
    services,
    latest,
  };
}
