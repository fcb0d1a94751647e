import type { LlmErrorCategory } from '@faultscope/core';
import { type Filters, RUN_CURSOR, type RunListOptions } from '@faultscope/core/filters';
import { type Database, sqlHexList, sqlText, sqlTime } from '../../database.ts';
import type { RunEvent } from '../../run-event.ts';
import { type PricedCall, priceCalls } from '../calls/priced-calls.ts';
import { costOf } from '../costs.ts';
import { REACHED_USER } from '../matrix/matrix.ts';
import { CALL_FIELDS, type CallRow } from '../sql/call-rows.ts';
import { inRange } from '../sql/conditions.ts';
import { type Counted, totalOf } from '../sql/counted.ts';
import { forLatestFirst } from '../sql/latest-first.ts';
import { RUN_OUTCOME, RUN_REACH_MS, type RunOutcome, runMatch, runSteps, thrownRuns } from './run-steps.ts';

export interface RunSummary {
  trace_id: string;
  /** Empty where the trace is the run. */
  run_id: string;
  operation: string;
  service: string;
  /** Each is empty unless the run has exactly one. */
  user: string;
  tenant: string;
  user_count: number;
  tenant_count: number;
  outcome: RunOutcome;
  /** The class of the error that it threw, or empty. */
  error_type: string;
  start_ms: number;
  end_ms: number;
  calls: number;
  failed_calls: number;
  rescued_calls: number;
  /** In dollars, of all its calls. Null if one of them has no price. */
  cost: number | null;
  /** Of its last call that failed for the user. */
  error_category: LlmErrorCategory | 'none';
}

export interface RunPage {
  runs: RunSummary[];
  next_cursor: string | null;
}

export interface RunDetail
  extends Pick<
    RunSummary,
    'outcome' | 'operation' | 'service' | 'user' | 'tenant' | 'user_count' | 'tenant_count' | 'cost'
  > {
  environment: string;
  /** In the order of their starts. Of a very long run, the last ones. */
  calls: PricedCall[];
  total_calls: number;
  /** In the order of their times, and likewise the last ones. */
  events: RunEvent[];
  total_events: number;
}

const MAX_RUNS_LISTED = 50;
const MAX_STEPS_SHOWN = 300;
const ROWS_SEARCHED = 5000;

const onlyOne = (column: string): string => {
  const count = `uniqExactIf(${column}, ${column} != '')`;
  return `if(${count} = 1, max(${column}), '') AS ${column}, ${count} AS ${column}_count`;
};
/** Aggregates over one run's steps. */
const HEADING = `argMin(run_operation, ts) AS operation, any(service) AS service, ${onlyOne('user')}, ${onlyOne('tenant')},
  ${RUN_OUTCOME} AS outcome, ${costOf('cost_nanos')} AS cost`;

interface FoundRun {
  trace_id: string;
  run_id: string;
  first_ms: number;
  last_ms: number;
  /** It has a later step too, so an earlier page had it. */
  was_listed: number;
  /** Of all the steps that were searched: how many, and the earliest. */
  searched: number;
  searched_from_ms: number;
}

/** Each is what follows FROM, and ends in a condition. They hold at least what a page that starts at `at` needs. */
async function matchingSteps(
  db: Database,
  filters: Filters,
  { search, onlyFailed }: RunListOptions,
  at: number | undefined,
): Promise<string[]> {
  const match = runMatch(filters, search);
  const calls = `${db.table('attempts')} WHERE ${match.attempts}`;
  if (!onlyFailed) return [calls, `${db.table('run_events')} WHERE kind = 'threw' AND ${match.events}`];
  const failures = `${calls} AND ${REACHED_USER}`;
  // Looking up the runs that threw is slow, so it goes back no further than the search can.
  const [last] = await forLatestFirst(db, filters).query<{ ms: number }>(
    `SELECT toUnixTimestamp64Milli(ts) AS ms FROM ${failures} AND ${at ? `ts < ${sqlTime(at)}` : 'true'}
     ORDER BY ts DESC LIMIT 1 OFFSET ${ROWS_SEARCHED}`,
  );
  const reach = inRange({ from: last ? last.ms - RUN_REACH_MS : 0, to: (at ?? Date.now()) + RUN_REACH_MS });
  const thrown = await thrownRuns(db, { ...match, mayMatch: `${match.mayMatch} AND ${reach}` });
  const threw = thrown
    ? [`(SELECT last_ts AS ts, trace_id, run_id, outcome FROM ${thrown}) WHERE outcome = 'failed'`]
    : [];
  return [failures, ...threw];
}

/** One page of runs, each placed by its latest matching step. */
async function findRuns(
  db: Database,
  filters: Filters,
  options: RunListOptions,
): Promise<{ found: FoundRun[]; next_cursor: string | null }> {
  const [, ms, trace, run = ''] = RUN_CURSOR.exec(options.cursor ?? '') ?? [];
  const at = Number(ms);
  const sources = await matchingSteps(db, filters, options, ms ? at : undefined);
  const steps = (rest: string): string =>
    sources.map((source) => `(SELECT ts, trace_id, run_id FROM ${source} AND ${rest})`).join(' UNION ALL ');
  const isOlder = ms
    ? `ts <= ${sqlTime(at)} AND (ts, trace_id, run_id) < (${sqlTime(at)}, '${trace}', ${sqlText(run)})`
    : 'true';
  // Only a plain order by time lets the engine stop early. So that finds where the search ends, ties included.
  const newest = `ORDER BY ts DESC LIMIT ${ROWS_SEARCHED}`;
  const earliest = `(SELECT min(ts) FROM (SELECT ts FROM (${steps(`${isOlder} ${newest}`)}) ${newest}))`;
  const latest = `(${steps(`${isOlder} AND ts >= ${earliest}`)})`;
  const wasListed = ms
    ? `(trace_id, run_id) IN (SELECT trace_id, run_id FROM (${steps(
        `${inRange({ from: at, to: at + RUN_REACH_MS })} AND NOT (${isOlder}) AND trace_id IN (SELECT trace_id FROM ${latest})`,
      )}))`
    : '0';
  const rows = await forLatestFirst(db, filters).query<FoundRun>(
    `SELECT *, ${wasListed} AS was_listed, sum(steps) OVER () AS searched, min(first_ms) OVER () AS searched_from_ms
     FROM (SELECT trace_id, run_id, count() AS steps, toUnixTimestamp64Milli(min(ts)) AS first_ms, toUnixTimestamp64Milli(max(ts)) AS last_ms
       FROM ${latest} GROUP BY trace_id, run_id)
     ORDER BY was_listed, last_ms DESC, trace_id DESC, run_id DESC LIMIT ${MAX_RUNS_LISTED + 1}`,
  );
  const unlisted = rows.filter((row) => !row.was_listed);
  const found = unlisted.slice(0, MAX_RUNS_LISTED);
  const last = found.at(-1);
  if (last && unlisted.length > found.length)
    return { found, next_cursor: `${last.last_ms}-${last.trace_id}-${last.run_id}` };
  // Long runs can use up the search before the page is full. The next page then goes on from where it stopped.
  const { searched = 0, searched_from_ms } = rows[0] ?? {};
  return { found, next_cursor: searched >= ROWS_SEARCHED ? `${searched_from_ms}-${'0'.repeat(32)}-` : null };
}

/** The latest runs that have a call that matches, or that match themselves and threw. */
export async function queryRuns(db: Database, filters: Filters, options: RunListOptions): Promise<RunPage> {
  const { found, next_cursor } = await findRuns(db, filters, options);
  if (found.length === 0) return { runs: [], next_cursor };
  const since = Math.min(...found.map((run) => run.first_ms)) - RUN_REACH_MS;
  const runs = await db.query<RunSummary>(
    `SELECT trace_id, run_id, ${HEADING}, argMaxIf(error_type, ts, threw) AS error_type,
       min(toUnixTimestamp64Milli(ts) - latency_ms) AS start_ms, toUnixTimestamp64Milli(max(ts)) AS end_ms,
       countIf(is_call) AS calls, countIf(failed) AS failed_calls, countIf(rescued) AS rescued_calls,
       argMax(error_category, (error_category != 'none', ts)) AS error_category
     FROM ${runSteps(db, `trace_id IN ${sqlHexList(found.map((run) => run.trace_id))} AND ts >= ${sqlTime(since)}`)}
     GROUP BY trace_id, run_id ORDER BY end_ms DESC, trace_id, run_id`,
  );
  const wanted = new Set(found.map((run) => run.trace_id + run.run_id));
  return { runs: runs.filter((run) => wanted.has(run.trace_id + run.run_id)), next_cursor };
}

async function callsOfRun(db: Database, where: string): Promise<RunDetail['calls']> {
  const rows = await db.query<CallRow>(
    `SELECT ${CALL_FIELDS} FROM ${db.table('attempts')} WHERE ${where} AND is_call ORDER BY ts DESC LIMIT ${MAX_STEPS_SHOWN}`,
  );
  rows.sort((a, b) => a.end_ms - a.latency_ms - (b.end_ms - b.latency_ms) || a.end_ms - b.end_ms);
  return priceCalls(db, rows);
}

async function eventsOfRun(db: Database, where: string): Promise<Pick<RunDetail, 'events' | 'total_events'>> {
  // A tool's error can end the run within the same millisecond, and then it came first.
  const rows = await db.query<Omit<RunEvent, 'time'> & Counted & { at_ms: number }>(
    `SELECT span_id, toUnixTimestamp64Milli(ts) AS at_ms, kind, error_type, tool, uniqExact(span_id) OVER () AS total
     FROM ${db.table('run_events')} WHERE ${where} ORDER BY ts DESC, kind = 'threw' DESC, span_id LIMIT 1 BY span_id LIMIT ${MAX_STEPS_SHOWN}`,
  );
  const events = rows
    .toReversed()
    .map(({ at_ms, total: _, ...event }) => ({ ...event, time: new Date(at_ms).toISOString() }));
  return { events, total_events: totalOf(rows) };
}

/** Without `runId`, the whole trace. */
export async function queryRun(
  db: Database,
  traceId: string,
  runId: string | undefined,
): Promise<RunDetail | undefined> {
  if (!/^[0-9a-f]{32}$/i.test(traceId)) return undefined;
  const where = `trace_id = '${traceId.toLowerCase()}' ${runId ? `AND run_id = ${sqlText(runId)}` : ''}`;
  const [[heading], calls, { events, total_events }] = await Promise.all([
    db.query<Omit<RunDetail, 'calls' | 'events' | 'total_events'>>(
      `SELECT ${HEADING}, any(environment) AS environment, countIf(is_call) AS total_calls
       FROM ${runSteps(db, where)} GROUP BY trace_id`,
    ),
    callsOfRun(db, where),
    eventsOfRun(db, where),
  ]);
  return heading && calls.length + events.length > 0 ? { ...heading, calls, events, total_events } : undefined;
}
