import type { Incident, Rule } from '../alerts/model.ts';
import type { Database } from '../database.ts';
import type { Filters, TimeRange } from '../filters.ts';
import type { StoredCall } from '../stored-call.ts';
import { queryCalls } from './calls.ts';
import { type FailurePoint, queryFailureSeries } from './failure-series.ts';
import { type Affected, type MessageGroup, queryAffected, queryMessages } from './impact.ts';
import { type LatencyPoint, queryLatency } from './latency.ts';

export interface IncidentDetail {
  /** The calls that the incident is about. */
  filters: Filters;
  /** Wider than the incident, to show what came before. */
  chartRange: TimeRange;
  failures: FailurePoint[];
  /** For an incident that is not about failures. */
  latency?: LatencyPoint[];
  affected: Affected[];
  messages: MessageGroup[];
  samples: StoredCall[];
}

const LEAST_LEAD_IN_MS = 5 * 60_000;
const SAMPLES = 3;

function filtersOf(incident: Incident, rule: Rule | undefined, now: number): Filters {
  const { environment, provider, account, error_category: category, service } = incident;
  const ofRule = Object.entries(rule?.filters ?? {}).filter(([, values]) => values.length === 1);
  const ofIncident = Object.entries({ environment, provider, account, category, service });
  return {
    ...Object.fromEntries([
      ...ofRule.map(([name, [value]]) => [name, value]),
      ...ofIncident.filter(([, value]) => value),
    ]),
    among: rule?.filters,
    from: Date.parse(incident.started_at),
    to: (Date.parse(incident.resolved_at ?? '') || now) + 1,
  };
}

export async function queryIncidentDetail(
  db: Database,
  incident: Incident,
  rule: Rule | undefined,
  now: number,
): Promise<IncidentDetail> {
  const filters = filtersOf(incident, rule, now);
  const everyCall = incident.kind === 'first_content' || incident.kind === 'silence';
  const chartRange = {
    from: filters.from - Math.max(LEAST_LEAD_IN_MS, (filters.to - filters.from) / 2),
    to: filters.to,
  };
  const [failures, latency, affected, messages, hurt, others] = await Promise.all([
    queryFailureSeries(db, { ...filters, ...chartRange }),
    everyCall ? queryLatency(db, { ...filters, ...chartRange }).then(({ series }) => series) : undefined,
    queryAffected(db, filters, everyCall),
    queryMessages(db, filters),
    queryCalls(db, filters, { limit: SAMPLES, scope: 'users' }),
    queryCalls(db, everyCall ? filters : { ...filters, outcome: filters.outcome ?? 'rescued' }, { limit: SAMPLES }),
  ]);
  const samples = new Map([...hurt.calls, ...others.calls].map((call) => [call.trace_id + call.span_id, call]));
  return { filters, chartRange, failures, latency, affected, messages, samples: [...samples.values()] };
}
