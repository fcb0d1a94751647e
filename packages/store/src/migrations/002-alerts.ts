import { engine, type Migration } from './migration.ts';

export const alerts: Migration = {
  version: 2,
  statements: (db) => [
    // One table with one partition, so that an incident and its deliveries are written by one atomic insert.
    `CREATE TABLE IF NOT EXISTS ${db.table('alert_records')} ${db.onCluster} (
      kind LowCardinality(String),
      id String,
      version UInt64,
      active Bool,
      ts DateTime64(3, 'UTC'),
      document String CODEC(ZSTD(1))
    )
    ENGINE = ${engine(db, 'ReplacingMergeTree', 'version')}
    ORDER BY (kind, id)
    SETTINGS old_parts_lifetime = 30`,
  ],
};
