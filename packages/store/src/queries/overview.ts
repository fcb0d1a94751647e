import type { Incident } from '../alerts/model.ts';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import type { StoredCall } from '../stored-call.ts';
import { queryCalls } from './calls.ts';
import type { Pricer } from './costs.ts';
import { type Decisions, queryDecisions } from './decisions.ts';
import { type FailurePoint, queryFailureSeries } from './failure-series.ts';
import { queryIncidents } from './incidents.ts';
import { type LatencyPoint, queryLatency } from './latency.ts';
import { type OperationHealth, queryOperations } from './operations.ts';
import { queryRunHealth, type RunHealth } from './run-health.ts';
import { queryServices, type ServiceStatus } from './services.ts';
import { querySpend, type SpendLine } from './spend.ts';
import { querySummary, type Summary } from './summary.ts';

export interface Overview {
  incidents: Incident[];
  summary: Summary;
  failures: FailurePoint[];
  latency: LatencyPoint[];
  operations: OperationHealth[];
  runs: RunHealth[];
  spend: SpendLine[];
  decisions: Decisions[];
  services: ServiceStatus[];
  latest: StoredCall[];
}

/** Every figure is about the same calls: those that the summary counts. */
export async function queryOverview(db: Database, asked: Filters, price: Pricer, now: number): Promise<Overview> {
  const filters: Filters = { ...asked, match: 'requested' };
  const percentiles = queryLatency(db, filters);
  const [incidents, summary, failures, latency, operations, runs, spend, decisions, services, { calls: latest }] =
    await Promise.all([
      queryIncidents(db, filters),
      querySummary(
        db,
        filters,
        percentiles.then(({ overall }) => overall),
      ),
      queryFailureSeries(db, filters),
      percentiles.then(({ series }) => series),
      queryOperations(db, filters),
      queryRunHealth(db, filters),
      querySpend(db, filters, price),
      queryDecisions(db, filters),
      queryServices(db, filters, now),
      queryCalls(db, filters, { limit: 5 }),
    ]);
  return { incidents, summary, failures, latency, operations, runs, spend, decisions, services, latest };
}
