import type { Migration } from './migration.ts';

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
      ADD COLUMN IF NOT EXISTS attempt_key UInt16`,
  ],
};
