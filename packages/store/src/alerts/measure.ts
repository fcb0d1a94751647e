import type { Group, Measurement } from '@faultscope/core/alerts';
import type { TimeRange } from '@faultscope/core/filters';
import { type Database, sqlTime } from '../database.ts';
import { columnOf, inRange } from '../queries/sql/conditions.ts';
import { MAX_LATE_MS } from '../stored-call.ts';
import { accountKey, NO_GROUP } from './group.ts';
import { METRICS } from './metrics.ts';
import { conditionsOf, END_MS, groupColumns, groupedBy, type Scope } from './scope.ts';

const MAX_MEASUREMENTS = 20_000;
const ARRIVED_MS = `${END_MS} + late_ms`;
/** Earlier windows overlap: each ends this part of a window before the next. */
const STEPS = 5;

type Row = Omit<Measurement, keyof Group | 'byok' | 'model'> & { parts: string[]; part: string; customer_key: number };

/** Measures several windows at once. `each` lists a row's windows, and names one `step`. */
interface Windows {
  each: string;
  having: string;
}

/** Each group as a whole, and each of its models: healthy traffic to one model must not hide the failure of another. */
export async function selectMeasurements(
  db: Database,
  scope: Scope,
  since: number,
  where = 'true',
  windows?: Windows,
): Promise<Measurement[]> {
  const { grain, value, cause } = METRICS[scope.kind];
  const { rows, matching, explained } = conditionsOf(db, scope, since);
  const seen = (column: string): string => `groupUniqArrayIf(20)(toString(${column}), is_counted)`;
  const model = columnOf('model', grain);
  const keys = windows ? 'step, parts' : 'parts';
  // A service whose spans keep arriving is not silent, whatever its clock says.
  const last = scope.kind === 'silence' ? ARRIVED_MS : END_MS;
  const runs = `, arrayMap(run -> map('trace_id', run.1, 'run_id', run.2),
    groupUniqArrayIf(20)((toString(trace_id), run_id), is_counted)) AS runs`;
  // Joining an array of one makes `is_counted` a column. As an alias it would be planned again for each use.
  const results = await db.query<Row>(
    `WITH (${matching}) AS is_matching
     SELECT ${groupColumns(scope)} AS parts, toString(${model}) AS part,
       countIf(is_counted) AS count, countIf(is_matching) - count AS explained, count() AS total, ${value} AS value,
       sumMapIf(map(toString(${cause}), 1), is_counted) AS causes,
       minIf(${END_MS}, is_counted) AS firstMs, maxIf(${last}, is_counted) AS lastMs, min(${END_MS}) AS oldestMs,
       minIf(toUInt8(byok), is_counted) AS customer_key,
       ${seen(model)} AS models, ${seen('service')} AS services, ${seen('operation')} AS operations
       ${scope.kind === 'repeats' ? runs : ''}
     FROM ${db.table('attempts')} ARRAY JOIN [is_matching AND NOT (${explained})] AS is_counted
       ${windows ? `ARRAY JOIN ${windows.each} AS step` : ''}
     WHERE ts >= ${sqlTime(since)} AND ${where} AND ${rows}
     GROUP BY GROUPING SETS ((${keys}), (${keys}, part)) ${windows ? `HAVING ${windows.having}` : ''}
     ORDER BY count = 0, customer_key, part != '', count DESC LIMIT ${MAX_MEASUREMENTS}`,
  );
  return results.map(({ parts, part, customer_key, ...numbers }) => ({
    ...NO_GROUP,
    ...Object.fromEntries(groupedBy(scope).map((name, index) => [name, parts[index]])),
    ...numbers,
    model: part,
    byok: customer_key === 1,
  }));
}

/** A scope's measure over the calls that ended since a time. */
export function measureSince(db: Database, scope: Scope, since: number): Promise<Measurement[]> {
  return selectMeasurements(db, scope, since);
}

const stepOf = (windowMs: number): number => Math.ceil(windowMs / STEPS);
const arrivedLate = (windowMs: number, now: number): string =>
  `late_ms > ${stepOf(windowMs)} AND ${ARRIVED_MS} >= ${now - windowMs}`;

/** When the calls ended whose spans arrived late, within the last window. Usually there are none. */
export async function findLateCalls(db: Database, windowMs: number, now: number): Promise<TimeRange | undefined> {
  const [range] = await db.withSettings({ optimize_use_projections: 0 }).query<TimeRange>(
    `SELECT min(${END_MS}) AS \`from\`, max(${END_MS}) + 1 AS \`to\` FROM ${db.table('attempts')}
     WHERE ts >= ${sqlTime(now - windowMs - MAX_LATE_MS)} AND ${arrivedLate(windowMs, now)} HAVING count() > 0`,
  );
  return range;
}

/**
 * Measures the earlier windows that late spans have changed, so a part can have several measurements. Each window ends
 * with a late call, as it would have if that had come on time, and holds all calls of its time, late or not.
 */
export function measureLateWindows(
  db: Database,
  scope: Scope,
  late: TimeRange,
  { windowMs, now }: { windowMs: number; now: number },
): Promise<Measurement[]> {
  const range = { from: late.from - windowMs, to: Math.min(late.to + stepOf(windowMs), now) };
  const age = `intDiv(${now} - ${END_MS}, ${stepOf(windowMs)})`;
  const isLate = arrivedLate(windowMs, now);
  return selectMeasurements(db, scope, range.from, inRange(range), {
    each: `range(toUInt64(greatest(1, ${age} - ${STEPS - 1})), toUInt64(greatest(0, ${age}) + 1))`,
    having: `countIf(${isLate} AND ${age} = step) > 0 AND countIf(${isLate} AND is_matching) > 0`,
  });
}

/**
 * Counts the calls in a scope that one model has answered, among those that ended after `endedSince` and arrived after
 * `arrivedSince`. Where a group names a key, only answers on that key count.
 */
export async function measureAnswers(
  db: Database,
  scope: Scope,
  { endedSince, arrivedSince }: { endedSince: number; arrivedSince: number },
): Promise<(group: Group, model: string) => number> {
  const target = 'environment, provider, account, model';
  const rows = await db.query<Group & { model: string; by_key: Record<string, number>; answers: number }>(
    `SELECT ${target}, count() AS answers, sumMap(map(toString(attempt_key), 1)) AS by_key FROM ${db.table('attempts')}
     WHERE ts >= ${sqlTime(endedSince)} AND ${ARRIVED_MS} >= ${arrivedSince} AND ${conditionsOf(db, scope).answers}
     GROUP BY ${target}`,
  );
  const byTarget = new Map(rows.map((row) => [accountKey(row) + row.model, row]));
  return (group, model) => {
    const row = byTarget.get(accountKey(group) + model);
    return (group.key ? row?.by_key[group.key] : row?.answers) ?? 0;
  };
}
