import { engine, type Migration } from './migration.ts';

export const calls: Migration = {
  version: 1,
  statements: (db) => [
    `CREATE TABLE IF NOT EXISTS ${db.table('attempts')} ${db.onCluster} (
      ts DateTime64(3, 'UTC') CODEC(Delta, ZSTD(1)),
      trace_id FixedString(32) CODEC(ZSTD(1)),
      span_id FixedString(16) CODEC(ZSTD(1)),
      parent_span_id String CODEC(ZSTD(1)),
      source LowCardinality(String),
      environment LowCardinality(String),
      service LowCardinality(String),
      release LowCardinality(String),
      account LowCardinality(String),
      byok Bool,
      mode LowCardinality(String),
      operation LowCardinality(String),
      operation_type LowCardinality(String),
      streaming Bool,
      outcome LowCardinality(String),
      requested_provider LowCardinality(String),
      requested_model LowCardinality(String),
      requested_class LowCardinality(String),
      served_provider LowCardinality(String),
      served_model LowCardinality(String),
      served_class LowCardinality(String),
      response_model LowCardinality(String),
      response_id String CODEC(ZSTD(1)),
      fallback_used Bool,
      downgraded Bool,
      repaired Bool,
      inspection_abandoned Bool,
      error_category LowCardinality(String),
      error_reason LowCardinality(String),
      error_message String CODEC(ZSTD(1)),
      first_failure LowCardinality(String),
      retry_count UInt16,
      latency_ms UInt32,
      first_content_ms Nullable(UInt32),
      call_input_tokens UInt32,
      call_output_tokens UInt32,
      schema_version UInt16,
      attempts String CODEC(ZSTD(1)),

      is_call Bool,
      provider LowCardinality(String),
      model LowCardinality(String),
      category LowCardinality(String),
      reason LowCardinality(String),
      message String CODEC(ZSTD(1)),
      request_id String CODEC(ZSTD(1)),
      skipped Bool,
      looks_retryable Bool,
      decision LowCardinality(String),
      why LowCardinality(String),
      duration_ms UInt32,
      input_tokens UInt32,
      output_tokens UInt32,
      cache_read_tokens UInt32,
      cache_write_tokens UInt32,

      INDEX by_trace trace_id TYPE bloom_filter(0.01) GRANULARITY 1,
      INDEX by_request request_id TYPE bloom_filter(0.01) GRANULARITY 1,

      PROJECTION attempts_hourly (
        SELECT toStartOfHour(ts), environment, service, account, mode, operation, outcome, is_call,
          provider, model, category, skipped, looks_retryable, decision,
          count(), sum(input_tokens), sum(output_tokens), sum(cache_read_tokens), sum(cache_write_tokens)
        GROUP BY toStartOfHour(ts), environment, service, account, mode, operation, outcome, is_call,
          provider, model, category, skipped, looks_retryable, decision
      ),
      PROJECTION environments_hourly (
        SELECT toStartOfHour(ts), is_call, environment,
          quantilesBFloat16State(0.5, 0.95)(latency_ms), quantilesBFloat16State(0.5, 0.95)(first_content_ms)
        GROUP BY toStartOfHour(ts), is_call, environment
      ),
      PROJECTION calls_hourly (
        SELECT toStartOfHour(ts), is_call, environment, service, account, mode, source, operation, outcome,
          requested_provider, requested_model, served_provider, served_model, response_model, fallback_used, downgraded,
          first_failure, error_category,
          count(), max(ts), min(ts), sum(input_tokens), sum(output_tokens), sum(cache_read_tokens), sum(cache_write_tokens),
          sum(latency_ms), quantilesBFloat16State(0.5, 0.95)(latency_ms), quantilesBFloat16State(0.5, 0.95)(first_content_ms)
        GROUP BY toStartOfHour(ts), is_call, environment, service, account, mode, source, operation, outcome,
          requested_provider, requested_model, served_provider, served_model, response_model, fallback_used, downgraded,
          first_failure, error_category
      )
    )
    ENGINE = ${engine(db, 'MergeTree')}
    PARTITION BY toDate(ts)
    ORDER BY (ts, span_id)
    TTL toDateTime(ts) + toIntervalDay(30)
    SETTINGS ttl_only_drop_parts = 1, old_parts_lifetime = 30,
      min_age_to_force_merge_seconds = 3600, min_age_to_force_merge_on_partition_only = 1`,

    `CREATE TABLE IF NOT EXISTS ${db.table('http_spans')} ${db.onCluster} (
      ts DateTime64(3, 'UTC'),
      trace_id FixedString(32),
      span_id FixedString(16),
      parent_span_id String,
      method LowCardinality(String),
      url String CODEC(ZSTD(1)),
      status UInt16,
      error String,
      duration_ms UInt32
    )
    ENGINE = ${engine(db, 'ReplacingMergeTree')}
    PARTITION BY toDate(ts)
    ORDER BY (trace_id, span_id)
    TTL toDateTime(ts) + toIntervalDay(3)
    SETTINGS ttl_only_drop_parts = 1, old_parts_lifetime = 30`,
  ],
};
