import type { Database } from '../database.ts';
import type { Migration } from './migration.ts';

/** The last thing that happened on the requested target, which is what made the call leave it. */
const LAST_ON_REQUESTED = `arrayLast(
  entry -> entry.1 = requested_provider AND entry.2 = requested_model AND (entry.3 != '' OR entry.4 = 'override'),
  JSONExtract(attempts, 'Array(Tuple(provider String, model String, category String, why String))'))`;

const WHERE = 'is_call, environment, service, release, account';

const COUNTED_BY = `${WHERE}, mode, operation, outcome, requested_provider, requested_model, served_provider, served_model,
  fallback_used, downgraded, first_failure, error_category, fallback_cause, readiness, fallback_blocker,
  provider, model, category, skipped, looks_retryable, decision, unrecognised_status, unrecognised_message,
  response_model, attempt_response_model, size_tier`;
const COUNTS = `count(), min(ts), max(ts), sum(latency_ms), sum(attempt_queued_ms), sum(input_tokens), sum(output_tokens),
  sum(cache_read_tokens), sum(cache_write_tokens), sum(cache_write_1h_tokens),
  quantilesBFloat16State(0.5, 0.95)(latency_ms), quantilesBFloat16State(0.5, 0.95)(first_content_ms)`;

const summed = (keys: string, sums: string): string => `SELECT ${keys}, ${sums} GROUP BY ${keys}`;

const PROJECTIONS = {
  counts_hourly: summed(`toStartOfHour(ts), ${COUNTED_BY}`, COUNTS),
  // A month's charts go in steps of 12 hours.
  counts_twice_daily: summed(`toStartOfInterval(ts, toIntervalHour(12)), ${COUNTED_BY}`, COUNTS),
  limits_hourly: summed(
    `toStartOfHour(ts), ${WHERE}, provider, model, attempt_key, reports_limits`,
    'max(ts), argMax(rate_limits, ts), maxMap(limit_use)',
  ),
  // These two would be nearly as large as the data if they went by the hour.
  runs_daily: summed(
    `toStartOfDay(ts), ${WHERE}, mode, source, run_operation, outcome IN ('failed', 'partial')`,
    'count(), max(ts), uniqCombinedState(14)(trace_id, run_id)',
  ),
  tenants_daily: summed('toStartOfDay(ts), is_call, environment, tenant, outcome, category, skipped', 'count()'),
  // In the table's order, one tenant's rows are spread over most of it.
  tenant_rows: `SELECT tenant, ts, ${COUNTED_BY}, trace_id, run_id, run_operation, latency_ms, first_content_ms,
    attempt_queued_ms, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cache_write_1h_tokens
    ORDER BY tenant, ts`,
};

const INDEXES = { by_span: 'span_id', by_response: 'response_id', by_user: 'user', by_tenant: 'tenant' };

const alter = (db: Database, changes: string[]): string =>
  `ALTER TABLE ${db.table('attempts')} ${db.onCluster} ${changes.join(', ')}`;

export const pacingAndRuns: Migration = {
  version: 3,
  statements: (db) => [
    // No data is rewritten: older rows read as empty or 0. A key of 0 means that the call used no pool.
    // `rate_limits` describes the served target, so aggregate it over the `is_call` rows, with ARRAY JOIN.
    // `readiness` is `ready`, `blocked`, or empty for a call outside the sample: a projection's key cannot be null.
    // `size_tier` divides attempts wherever a provider's price per token steps up, and is 0 for one that used no tokens.
    // `limit_use` has the thousandths of each reported limit that were in use, on the rows where `reports_limits` is set.
    // A call can queue at several targets, so time queued per target is the sum of `attempt_queued_ms`.
    `ALTER TABLE ${db.table('attempts')} ${db.onCluster}
      ADD COLUMN IF NOT EXISTS priority LowCardinality(String),
      ADD COLUMN IF NOT EXISTS queued_ms UInt32,
      ADD COLUMN IF NOT EXISTS queue_reason LowCardinality(String),
      ADD COLUMN IF NOT EXISTS call_key UInt16,
      ADD COLUMN IF NOT EXISTS rate_limits Array(Tuple(
        unit LowCardinality(String), allowance UInt64, remaining UInt64, window_ms UInt64, reset_ms Nullable(UInt64)
      )) CODEC(ZSTD(1)),
      ADD COLUMN IF NOT EXISTS attempt_queued_ms UInt32,
      ADD COLUMN IF NOT EXISTS attempt_queue_reason LowCardinality(String),
      ADD COLUMN IF NOT EXISTS attempt_key UInt16,
      ADD COLUMN IF NOT EXISTS attempt_response_model LowCardinality(String) DEFAULT if(is_call, response_model, ''),
      ADD COLUMN IF NOT EXISTS cache_write_1h_tokens UInt32,
      ADD COLUMN IF NOT EXISTS unrecognised_status UInt16,
      ADD COLUMN IF NOT EXISTS unrecognised_message String CODEC(ZSTD(1)),
      ADD COLUMN IF NOT EXISTS readiness LowCardinality(String),
      ADD COLUMN IF NOT EXISTS fallback_blocker LowCardinality(String),
      ADD COLUMN IF NOT EXISTS fallback_targets LowCardinality(String),
      ADD COLUMN IF NOT EXISTS reports_limits Bool,
      ADD COLUMN IF NOT EXISTS limit_use Map(LowCardinality(String), UInt16),
      ADD COLUMN IF NOT EXISTS user String CODEC(ZSTD(1)),
      ADD COLUMN IF NOT EXISTS tenant LowCardinality(String),
      ADD COLUMN IF NOT EXISTS run_id String CODEC(ZSTD(1)),
      ADD COLUMN IF NOT EXISTS run_operation LowCardinality(String) DEFAULT operation,
      ADD COLUMN IF NOT EXISTS fallback_cause LowCardinality(String)
        DEFAULT if(fallback_used, if(${LAST_ON_REQUESTED}.4 = 'override', 'override', ${LAST_ON_REQUESTED}.3), ''),
      ADD COLUMN IF NOT EXISTS size_tier UInt32 DEFAULT if(input_tokens + output_tokens = 0, 0, roundDown(greatest(input_tokens, 1),
        [1, 32001, 64001, 100001, 128001, 200000, 200001, 256001, 272001, 512001, 1000001]))`,
    // `counts_hourly` answers all that the two dropped projections did.
    // Search looks for an id in all stored data, so every column that it reads needs an index.
    alter(db, [
      'DROP PROJECTION IF EXISTS attempts_hourly',
      'DROP PROJECTION IF EXISTS calls_hourly',
      ...Object.entries(PROJECTIONS).map(([name, query]) => `ADD PROJECTION IF NOT EXISTS ${name} (${query})`),
      ...Object.entries(INDEXES).map(
        ([name, column]) => `ADD INDEX IF NOT EXISTS ${name} ${column} TYPE bloom_filter(0.001) GRANULARITY 1`,
      ),
    ]),
    // Without this, older parts would be read row by row and never merge with newer ones.
    alter(db, [
      ...Object.keys(PROJECTIONS).map((name) => `MATERIALIZE PROJECTION ${name}`),
      ...Object.keys(INDEXES).map((name) => `MATERIALIZE INDEX ${name}`),
    ]),
  ],
};
