import type { LlmErrorCategory } from '@faultscope/core';
import { type Database, sqlHexList, sqlText, sqlTime } from '../../database.ts';
import { asStoredId, FilterError, type Filters, parseChoice } from '../../filters.ts';
import type { StoredCall } from '../../stored-call.ts';
import { type Pricer, queryCosts, totalCost } from '../costs.ts';
import { REACHED_USER } from '../matrix/matrix.ts';
import { CALL_FIELDS, type CallRow, toStoredCall } from '../sql/call-rows.ts';
import { dimensionConditions, inRange } from '../sql/conditions.ts';
import { forLatestFirst } from '../sql/latest-first.ts';

export interface RunSummary {
  trace_id: string;
  /** Empty where the trace is the run. */
  run_id: string;
  operation: string;
  service: string;
  user: string;
  tenant: string;
  start_ms: number;
  end_ms: number;
  calls: number;
  failed_calls: number;
  rescued_calls: number;
  /** Of its last call that failed for the user. */
  error_category: LlmErrorCategory | 'none';
}

export interface RunListOptions {
  /** A user or a tenant. It is looked for in all stored data, whatever the time range. */
  search?: string;
  onlyFailed?: boolean;
}

export interface RunDetail {
  /** In the order of their starts. Of a very long run, the last ones. */
  calls: (StoredCall & { cost: number | null })[];
  total_calls: number;
}

export const MAX_RUNS_LISTED = 50;
const MAX_CALLS_SHOWN = 300;
const ROWS_SEARCHED = 5000;
/** How long before its matching calls a listed run's other calls are looked for. */
const LOOK_BACK_MS = 6 * 3_600_000;

export function parseRunListOptions(params: URLSearchParams): RunListOptions {
  const search = params.get('q')?.trim();
  if (search?.includes('\0')) throw new FilterError('q holds a NUL character');
  return {
    search: search ? asStoredId(search) : undefined,
    onlyFailed: parseChoice(params, 'scope', ['all', 'failed']) === 'failed',
  };
}

/** The latest runs that have a call that matches. An operation is the run's name or a call's. */
export async function queryRuns(
  db: Database,
  { operation, ...filters }: Filters,
  options: RunListOptions,
): Promise<RunSummary[]> {
  const search = options.search && sqlText(options.search);
  const matching = [
    dimensionConditions(filters, 'attempts'),
    search ? `(user = ${search} OR tenant = ${search})` : inRange(filters),
    operation === undefined ? 'true' : `(operation = ${sqlText(operation)} OR run_operation = ${sqlText(operation)})`,
    options.onlyFailed ? REACHED_USER : 'true',
  ];
  const found = await forLatestFirst(db, filters).query<{ trace_id: string; run_id: string; first_ms: number }>(
    `SELECT trace_id, run_id, toUnixTimestamp64Milli(min(ts)) AS first_ms
     FROM (SELECT ts, trace_id, run_id FROM ${db.table('attempts')} WHERE ${matching.join(' AND ')} ORDER BY ts DESC LIMIT ${ROWS_SEARCHED})
     GROUP BY trace_id, run_id ORDER BY max(ts) DESC, trace_id, run_id LIMIT ${MAX_RUNS_LISTED}`,
  );
  if (found.length === 0) return [];
  const runs = await db.query<RunSummary>(
    `SELECT trace_id, run_id, any(run_operation) AS operation, any(service) AS service, max(user) AS user, max(tenant) AS tenant,
       min(toUnixTimestamp64Milli(ts) - latency_ms) AS start_ms, toUnixTimestamp64Milli(max(ts)) AS end_ms, count() AS calls,
       countIf(${REACHED_USER}) AS failed_calls, countIf(outcome = 'rescued') AS rescued_calls,
       argMax(error_category, (error_category != 'none', ts)) AS error_category
     FROM ${db.table('attempts')}
     WHERE is_call AND trace_id IN ${sqlHexList(found.map((run) => run.trace_id))}
       AND ts >= ${sqlTime(Math.min(...found.map((run) => run.first_ms)) - LOOK_BACK_MS)}
     GROUP BY trace_id, run_id ORDER BY end_ms DESC, trace_id, run_id`,
  );
  const wanted = new Set(found.map((run) => run.trace_id + run.run_id));
  return runs.filter((run) => wanted.has(run.trace_id + run.run_id));
}

/** Without `runId`, every call of the trace. */
export async function queryRun(
  db: Database,
  traceId: string,
  runId: string | undefined,
  price: Pricer,
): Promise<RunDetail | undefined> {
  if (!/^[0-9a-f]{32}$/i.test(traceId)) return undefined;
  const where = `trace_id = '${traceId.toLowerCase()}' ${runId ? `AND run_id = ${sqlText(runId)}` : ''}`;
  const rows = await db.query<CallRow & { total: number }>(
    `SELECT ${CALL_FIELDS}, count() OVER () AS total FROM ${db.table('attempts')}
     WHERE ${where} AND is_call ORDER BY ts DESC LIMIT ${MAX_CALLS_SHOWN}`,
  );
  const [last, first] = [rows[0], rows.at(-1)];
  if (!last || !first) return undefined;
  const range = { from: first.end_ms, to: last.end_ms + 1, where };
  const costs = await queryCosts<{ span_id: string }>(db, range, price, { columns: ['span_id'] });
  const costsOf = Map.groupBy(costs, ({ span_id }) => span_id);
  const calls = rows
    .sort((a, b) => a.end_ms - a.latency_ms - (b.end_ms - b.latency_ms) || a.end_ms - b.end_ms)
    .map(({ total: _, ...row }) => ({ ...toStoredCall(row), cost: totalCost(costsOf.get(row.span_id) ?? []) }));
  return { calls, total_calls: last.total };
}
