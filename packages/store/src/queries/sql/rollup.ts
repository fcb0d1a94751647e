import type { Database } from '../../database.ts';
import { DIMENSIONS, type Filters, type TimeRange } from '../../filters.ts';
import { dimensionConditions, type Grain, inRange } from './conditions.ts';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;
const BUCKETS_MS = [5, 15, 30, 60, 120, 300, 900, 1800, 3600, 10_800, 21_600, 43_200, 86_400].map(
  (seconds) => seconds * 1000,
);
const MAX_BUCKETS = 96;

/** What the projections hold, under the names that an outer query reads. */
const MEASURES = {
  n: 'count()',
  first_ts: 'min(ts)',
  last_ts: 'max(ts)',
  input: 'sum(input_tokens)',
  output: 'sum(output_tokens)',
  cache_read: 'sum(cache_read_tokens)',
  cache_write: 'sum(cache_write_tokens)',
  cache_write_1h: 'sum(cache_write_1h_tokens)',
  queued: 'sum(attempt_queued_ms)',
  runs: 'uniqCombined64State(15)(trace_id, run_id)',
  latest_limits: 'argMax(rate_limits, ts)',
  peak_use: 'maxMap(limit_use)',
  latency_sum: 'sum(latency_ms)',
  latency: 'quantilesBFloat16State(0.5, 0.95)(latency_ms)',
  first_content: 'quantilesBFloat16State(0.5, 0.95)(first_content_ms)',
} as const;

export interface RollupSpec {
  grain: Grain;
  keys: readonly string[];
  measures: readonly (keyof typeof MEASURES)[];
  where?: string;
  /** Its projection holds days, not hours. */
  byDay?: boolean;
  /** Adds a `bucket` key: the start of each period of this length, in epoch milliseconds. */
  bucketMs?: number;
}

/** Null when there were no values. The sketch cuts each value down to 8 bits, so half of that step is added back. */
export function percentile(measure: 'latency' | 'first_content', which: 50 | 95): string {
  const value = `quantilesBFloat16Merge(0.5, 0.95)(${measure})[${which === 50 ? 1 : 2}]`;
  return `if(isFinite(${value}), round(${value} * if(${value} < 256, 1, 1.002)), NULL)`;
}

export function bucketMsFor({ from, to }: TimeRange): number {
  return (
    BUCKETS_MS.find((size) => (to - from) / size <= MAX_BUCKETS) ??
    Math.ceil((to - from) / MAX_BUCKETS / 86_400_000) * 86_400_000
  );
}

/** A range with no edge to read from rows. */
export function widenedTo(unit: 'hours' | 'days', { from, to }: TimeRange): TimeRange {
  const unitMs = unit === 'hours' ? HOUR_MS : DAY_MS;
  return { from: Math.floor(from / unitMs) * unitMs, to: Math.ceil(to / unitMs) * unitMs };
}

/** Left to choose, the engine plans the query once for each projection, which takes longer than reading one. */
function projectionFor(filters: Filters, { measures, byDay }: RollupSpec): string {
  const has = (measure: keyof typeof MEASURES): boolean => measures.includes(measure);
  if (byDay) return has('runs') || has('last_ts') ? 'runs_daily' : 'tenants_daily';
  if (has('peak_use') || has('latest_limits')) return 'limits_hourly';
  const isNarrowed = DIMENSIONS.some((name) => name !== 'environment' && filters[name] !== undefined);
  if (has('latency')) return isNarrowed ? 'calls_hourly' : 'environments_hourly';
  return has('last_ts') ? 'calls_hourly' : 'counts_hourly';
}

/**
 * A subquery of partial aggregates: whole hours or days from a projection, and the range's edges from rows.
 * The engine uses a projection only when time is filtered by the projection's own key and no aggregate has a condition,
 * so conditional sums belong in the outer query.
 */
export function rollup(db: Database, filters: Filters, spec: RollupSpec): string {
  const sql = dimensionConditions(filters, spec.grain);
  const { bucketMs } = spec;
  const part = (time: string, when: string): string => {
    const bucket = bucketMs
      ? [`intDiv(toInt64(toUnixTimestamp(${time})) * 1000, ${bucketMs}) * ${bucketMs} AS bucket`]
      : [];
    const keys = [...spec.keys, ...(bucketMs ? ['bucket'] : [])];
    return `(SELECT ${[...spec.keys, ...bucket, ...spec.measures.map((name) => `${MEASURES[name]} AS ${name}`)].join(', ')}
      FROM ${db.table('attempts')} WHERE (${when}) AND ${sql} AND (${spec.where ?? 'true'}) ${keys.length > 0 ? `GROUP BY ${keys.join(', ')}` : ''}
      SETTINGS preferred_optimize_projection_name = '${projectionFor(filters, spec)}')`;
  };

  const [unitMs, unit] = spec.byDay ? [DAY_MS, 'toStartOfDay(ts)'] : [HOUR_MS, 'toStartOfHour(ts)'];
  const first = Math.ceil(filters.from / unitMs) * unitMs;
  const last = Math.floor(filters.to / unitMs) * unitMs;
  if (last <= first || (bucketMs ?? unitMs) % unitMs !== 0) return part('ts', inRange(filters));
  const whole = part(
    unit,
    `${unit} >= toDateTime(${first / 1000}, 'UTC') AND ${unit} < toDateTime(${last / 1000}, 'UTC')`,
  );
  if (first === filters.from && last === filters.to) return whole;
  const edges = part(
    'ts',
    `(${inRange({ from: filters.from, to: first })}) OR (${inRange({ from: last, to: filters.to })})`,
  );
  return `(${whole} UNION ALL ${edges})`;
}
