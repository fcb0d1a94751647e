import { isMalformedOutput, type LlmErrorCategory } from '@faultscope/core';
import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { groups, leaders, sum, type Tally, tally } from './drift-tally.ts';
import { type ModelChange, modelChanges } from './model-changes.ts';
import { queryReadiness, type Readiness } from './readiness.ts';
import type { Pricer } from './spend.ts';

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

export interface Drift {
  flows: Flow[];
  operations: OperationDrift[];
  model_changes: ModelChange[];
  readiness: Readiness[];
}

const DAY_MS = 86_400_000;

const moved = (rows: readonly Tally[]): Tally[] => rows.filter((row) => row.fallback_used);
const isMalformed = ({ error_category }: Tally): boolean =>
  error_category !== 'none' && isMalformedOutput(error_category);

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

/** The baseline is the period before, as long as this one and at least a day. */
export async function queryDrift(db: Database, filters: Filters, price: Pricer): Promise<Drift> {
  const earlier = {
    ...filters,
    from: Math.max(0, filters.from - Math.max(DAY_MS, filters.to - filters.from)),
    to: filters.from,
  };
  const [current, baseline, readiness] = await Promise.all([
    tally(db, filters),
    tally(db, earlier),
    queryReadiness(db, filters),
  ]);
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
    readiness,
  };
}
