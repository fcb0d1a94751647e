import type { Migration } from './migration.ts';

const READINESS_KEYS = `toStartOfHour(ts), is_call, environment, service, account, operation, outcome,
  requested_provider, requested_model, first_failure, readiness, fallback_blocker`;

export const pacing: Migration = {
  version: 3,
  statements: (db) => [
    // No data is rewritten: older rows read as empty or 0. A key of 0 means that the call used no pool.
    // `rate_limits` describes the served target, so aggregate it over the `is_call` rows, with ARRAY JOIN.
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
      ADD COLUMN IF NOT EXISTS fallback_blocker LowCardinality(String)`,
    // `readiness` is `ready`, `blocked`, or empty for a call outside the sample: a projection's key cannot be null.
    `ALTER TABLE ${db.table('attempts')} ${db.onCluster}
      ADD PROJECTION IF NOT EXISTS readiness_hourly (SELECT ${READINESS_KEYS}, count() GROUP BY ${READINESS_KEYS})`,
    // Without this, older parts would be read row by row and never merge with newer ones.
    `ALTER TABLE ${db.table('attempts')} ${db.onCluster} MATERIALIZE PROJECTION readiness_hourly`,
  ],
};
