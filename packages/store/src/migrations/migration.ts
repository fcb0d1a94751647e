import type { Database } from '../database.ts';

/** Forward-only, and never edited once released. Each statement must be safe to run again, as a start can be cut short. */
export interface Migration {
  version: number;
  statements(db: Database): string[];
}

export function engine(db: Database, family: 'MergeTree' | 'ReplacingMergeTree', versionColumn?: string): string {
  if (!db.cluster) return `${family}(${versionColumn ?? ''})`;
  // No {shard} in the path: every node of the cluster holds all of the data.
  const replication = [`'/clickhouse/tables/{database}/{table}'`, `'{replica}'`, versionColumn].filter(Boolean);
  return `Replicated${family}(${replication.join(', ')})`;
}
