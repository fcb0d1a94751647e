import { type CallOutcome, isMalformedOutput, type LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup, TOKEN_SUMS } from './rollup.ts';
import type { Pricer, Usage } from './spend.ts';

/** Means over the calls that a model answered. */
export interface Quality {
  latency_ms: number | null;
  cost: number | null;
  malformed_share: number | null;
}

export interface Flow {
  operation: string;
  requested_provider: string;
  requested_model: string;
  served_provider: string;
  served_model: string;
  count: number;
  /** Of the operation's calls. */
  share: number;
  baseline_share: number;
  downgraded: boolean;
  causes: { category: LlmErrorCategory; count: number }[];
  requested: Quality;
  served: Quality;
}

export interface OperationDrift {
  operation: string;
  calls: number;
  share: number;
  /** Null when the operation had no calls in the baseline period. */
  baseline_share: number | null;
}

/** The provider began to answer with another model, and no fallback of ours took place. */
export interface ModelChange {
  provider: string;
  requested_model: string;
  from_model: string;
  to_model: string;
  first_seen: string;
  count: number;
}

export interface Drift {
  flows: Flow[];
  operations: OperationDrift[];
  model_changes: ModelChange[];
}

interface Tally
  extends Usage,
    Pick<
      Flow,
      'operation' | 'requested_provider' | 'requested_model' | 'served_provider' | 'served_model' | 'downgraded'
    > {
  response_model: string;
  fallback_used: boolean;
  outcome: CallOutcome;
  first_failure: LlmErrorCategory | 'none';
  error_category: LlmErrorCategory | 'none';
  latency_total: number;
  first_ms: number;
}

const KEYS = [
  'operation',
  'requested_provider',
  'requested_model',
  'served_provider',
  'served_model',
  'response_model',
  'fallback_used',
  'downgraded',
  'outcome',
  'first_failure',
  'error_category',
];
const DAY_MS = 86_400_000;

function tally(db: Database, filters: Filters): Promise<Tally[]> {
  const from = rollup(db, filters, {
    grain: 'calls',
    keys: KEYS,
    measures: ['n', 'latency_sum', 'first_ts', 'input', 'output', 'cache_read', 'cache_write'],
  });
  return db.query(
    `SELECT ${KEYS.join(', ')}, sum(n) AS attempts, sum(latency_sum) AS latency_total, toUnixTimestamp64Milli(min(first_ts)) AS first_ms, ${TOKEN_SUMS}
     FROM ${from} GROUP BY ${KEYS.join(', ')} ORDER BY ${KEYS.join(', ')}`,
  );
}

const sum = (rows: readonly Tally[], value: (row: Tally) => number = (row) => row.attempts): number =>
  rows.reduce((total, row) => total + value(row), 0);
const moved = (rows: readonly Tally[]): Tally[] => rows.filter((row) => row.fallback_used);
const isMalformed = ({ error_category }: Tally): boolean =>
  error_category !== 'none' && isMalformedOutput(error_category);

function groups(rows: readonly Tally[], ...keys: (keyof Tally)[]): (like: Tally) => Tally[] {
  const idOf = (row: Tally): string => JSON.stringify(keys.map((key) => row[key]));
  const grouped = Map.groupBy(rows, idOf);
  return (like) => grouped.get(idOf(like)) ?? [];
}

/** The first row of each group. */
const leaders = (rows: readonly Tally[], groupOf: (like: Tally) => Tally[]): Tally[] =>
  rows.filter((row) => groupOf(row)[0] === row);

function qualityOf(rows: readonly Tally[], price: Pricer): Quality {
  const answered = rows.filter((row) => row.outcome === 'ok' || row.outcome === 'rescued' || isMalformed(row));
  const mean = (value: (row: Tally) => number): number | null => {
    const result = sum(answered, value) / sum(answered);
    return Number.isFinite(result) ? result : null;
  };
  return {
    latency_ms: mean((row) => row.latency_total),
    cost: mean((row) => price(row.served_provider, row.served_model, row) ?? Number.NaN),
    malformed_share: mean((row) => (isMalformed(row) ? row.attempts : 0)),
  };
}

function modelChanges(current: readonly Tally[], baseline: readonly Tally[]): ModelChange[] {
  const direct = [...current, ...baseline]
    .filter((row) => !row.fallback_used && row.response_model)
    .sort((a, b) => a.first_ms - b.first_ms);
  const ofAnswerer = groups(direct, 'requested_provider', 'requested_model', 'response_model');
  const arrivals = leaders(direct, ofAnswerer);
  const ofTarget = groups(arrivals, 'requested_provider', 'requested_model');
  return arrivals.flatMap((row) => {
    const before = ofTarget(row)[ofTarget(row).indexOf(row) - 1];
    if (!before || !current.includes(row)) return [];
    const first_seen = new Date(row.first_ms).toISOString();
    return {
      provider: row.requested_provider,
      requested_model: row.requested_model,
      from_model: before.response_model,
      to_model: row.response_model,
      first_seen,
      count: sum(ofAnswerer(row)),
    };
  });
}

/** The baseline is the period before, as long as this one and at least a day. */
export async function queryDrift(db: Database, filters: Filters, price: Pricer): Promise<Drift> {
  const earlier = {
    ...filters,
    from: Math.max(0, filters.from - Math.max(DAY_MS, filters.to - filters.from)),
    to: filters.from,
  };
  const [current, baseline] = await Promise.all([tally(db, filters), tally(db, earlier)]);
  const requestKeys = ['operation', 'requested_provider', 'requested_model'] as const;
  const [ofOperation, ofOperationBefore] = [groups(current, 'operation'), groups(baseline, 'operation')];
  const ofFlow = groups(moved(current), ...requestKeys, 'served_provider', 'served_model');
  const ofFlowBefore = groups(moved(baseline), ...requestKeys, 'served_provider', 'served_model');
  const stayed = groups(
    [...current, ...baseline].filter((row) => !row.fallback_used),
    ...requestKeys,
  );

  const flows = leaders(moved(current), ofFlow).map((row): Flow => {
    const { operation, requested_provider, requested_model, served_provider, served_model } = row;
    const rows = ofFlow(row);
    const causes = [...Map.groupBy(rows, (each) => each.first_failure)].flatMap(([category, same]) =>
      category === 'none' ? [] : { category, count: sum(same) },
    );
    return {
      operation,
      requested_provider,
      requested_model,
      served_provider,
      served_model,
      count: sum(rows),
      share: sum(rows) / sum(ofOperation(row)),
      baseline_share: sum(ofFlowBefore(row)) / (sum(ofOperationBefore(row)) || 1),
      downgraded: rows.some((each) => each.downgraded),
      causes: causes.sort((a, b) => b.count - a.count),
      requested: qualityOf(stayed(row), price),
      served: qualityOf(rows, price),
    };
  });
  const operations = leaders(current, ofOperation).map((row): OperationDrift => {
    const [now, before] = [ofOperation(row), ofOperationBefore(row)];
    return {
      operation: row.operation,
      calls: sum(now),
      share: sum(moved(now)) / sum(now),
      baseline_share: before.length > 0 ? sum(moved(before)) / sum(before) : null,
    };
  });
  return {
    flows: flows.sort((a, b) => Number(b.downgraded) - Number(a.downgraded) || b.count - a.count),
    operations: operations.sort((a, b) => b.share - a.share),
    model_changes: modelChanges(current, baseline),
  };
}
