// A run's outcome is defined here and nowhere else. The list, the overview's figures and a run's page all read it.

import type { Filters } from '@faultscope/core/filters';
import { type Database, sqlText } from '../../database.ts';
import { RUN_FIELDS } from '../../run-event.ts';
import { REACHED_USER } from '../matrix/matrix.ts';
import { dimensionConditions, inRange } from '../sql/conditions.ts';
import { holdsId } from '../sql/id-search.ts';

export type RunOutcome = 'ok' | 'failed' | 'cancelled';

/** How far from a run's matching steps its other steps are looked for. */
export const RUN_REACH_MS = 6 * 3_600_000;

/**
 * An aggregate over one run's steps. An abort can make the callback throw anything, so after an abandoned last call
 * only a timeout counts as a failure: that is the app's own deadline.
 */
export const RUN_OUTCOME = `multiIf(
  countIf(failed OR (threw AND endsWith(error_type, 'TimeoutError'))) > 0, 'failed',
  argMaxIf(abandoned, (ts, abandoned), is_call), 'cancelled',
  countIf(threw AND NOT match(error_type, 'Abort(ed)?Error$')) > 0, 'failed',
  countIf(threw) > 0, 'cancelled',
  'ok')`;

/** In SQL: what is asked of a run, as a condition on its attempts and as one on its events. */
export interface RunMatch {
  attempts: string;
  events: string;
  /** Holds for the events of every run that may match. */
  mayMatch: string;
}

const ONLY_OF_CALLS = ['account', 'provider', 'model', 'category', 'outcome'] as const;
const ANY: RunMatch = { attempts: 'true', events: 'true', mayMatch: 'true' };

/** `search` is a user or a tenant, and takes the place of the time range. An operation is the run's name or a call's. */
export function runMatch({ operation, ...filters }: Filters, search?: string): RunMatch {
  const { from, to, environment, service } = filters;
  const found = search ? holdsId(['user', 'tenant'], search) : inRange(filters);
  const named = (column: string): string => (operation === undefined ? 'true' : `${column} = ${sqlText(operation)}`);
  const common = `${dimensionConditions(filters, 'attempts')} AND ${found}`;
  const asksOfCalls = ONLY_OF_CALLS.some((name) => filters[name] !== undefined);
  return {
    attempts: `${common} AND (${named('operation')} OR ${named('run_operation')})`,
    events: asksOfCalls ? 'false' : `${common} AND ${named('run_operation')}`,
    mayMatch: `${dimensionConditions({ from, to, environment, service }, 'attempts')} AND ${search ? 'true' : found}`,
  };
}

/** A subquery of the attempts and the events for which `where` holds, in one shape. */
export function runSteps(db: Database, where: string, match: RunMatch = ANY): string {
  return `(SELECT ts, ${RUN_FIELDS.join(', ')}, is_call, latency_ms, toString(error_category) AS error_category,
      is_call AND ${REACHED_USER} AS failed, is_call AND outcome = 'rescued' AS rescued, outcome = 'cancelled' AS abandoned,
      false AS threw, '' AS error_type, cost_nanos, unpriced, ${match.attempts} AS matches
    FROM ${db.table('attempts')} WHERE ${where}
    UNION ALL
    SELECT ts, ${RUN_FIELDS.join(', ')}, false, 0, 'none', false, false, false, kind = 'threw', toString(error_type), 0, false, ${match.events}
    FROM ${db.table('run_events')} WHERE ${where})`;
}

/**
 * A subquery of the matching runs that threw, each with its `operation`, `outcome` and `last_ts`. It has to look up
 * their calls, which no rollup holds, so it is undefined where no run threw.
 */
export async function thrownRuns(db: Database, match: RunMatch): Promise<string | undefined> {
  const throws = `${db.table('run_events')} WHERE kind = 'threw' AND ${match.mayMatch}`;
  const [span] = await db.query<{ first_ms: number; last_ms: number }>(
    `SELECT toUnixTimestamp64Milli(min(ts)) AS first_ms, toUnixTimestamp64Milli(max(ts)) AS last_ms FROM ${throws}`,
  );
  if (!span?.last_ms) return undefined;
  const near = inRange({ from: span.first_ms - RUN_REACH_MS, to: span.last_ms + RUN_REACH_MS });
  // The index knows ids, but rows are tested three times as fast by a hash. A trace that only shares one has no throw.
  const ofTheirTraces = `indexHint(trace_id IN (SELECT trace_id FROM ${throws}))
    AND cityHash64(trace_id) IN (SELECT cityHash64(trace_id) FROM ${throws})`;
  return `(SELECT trace_id, run_id, any(run_operation) AS operation, ${RUN_OUTCOME} AS outcome, max(ts) AS last_ts
    FROM ${runSteps(db, `${near} AND ${ofTheirTraces}`, match)}
    GROUP BY trace_id, run_id HAVING max(threw) AND max(matches))`;
}
