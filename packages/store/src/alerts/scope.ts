// Which calls a rule is about. Every query on behalf of a rule or an incident takes its conditions from here.
import { createHash } from 'node:crypto';
import type { Group, Incident, Rule } from '@faultscope/core/alerts';
import type { TimeRange } from '@faultscope/core/filters';
import { type Database, sqlText, sqlTime } from '../database.ts';
import { amongConditions, columnOf, NOT_REFUSED } from '../queries/sql/conditions.ts';
import { NO_GROUP } from './group.ts';
import { isShare, KEY_AT_FAULT, METRICS } from './metrics.ts';
import { loadRecords } from './records.ts';

/** One group's calls over a stretch of time. */
export interface Period extends TimeRange {
  group: Group;
}

/** A rule is its own scope, until its incidents and those of other rules take calls out of it. */
export interface Scope extends Pick<Rule, 'kind' | 'threshold' | 'filters'> {
  /** Keeps a count's categories apart, so that one query can serve several rules. */
  perCategory?: boolean;
  /** Calls that belong to an incident which has ended. They are not looked at. */
  closed?: Period[];
  /** Calls that the incidents of other rules count. They are looked at, and not counted. */
  explainedBy?: { scope: Scope; periods: Period[] }[];
}

/** In SQL, over `attempts`. */
export interface Conditions {
  /** The rows that are looked at. */
  rows: string;
  /** Those among them that are of the kind that the rule counts. */
  matching: string;
  /** Those that another incident accounts for. */
  explained: string;
  /** Not among `rows`: calls in the scope that a target answered. */
  answers: string;
}

export const END_MS = 'toUnixTimestamp64Milli(ts)';

/** The labels that divide a scope into groups. A count of several categories adds them up. */
export function groupedBy({ kind, filters, perCategory }: Scope): (keyof Group)[] {
  return METRICS[kind].group.filter((name) => name !== 'category' || perCategory || filters.category?.length === 1);
}

export function groupIn(scope: Scope, labels: Partial<Group>): Group {
  return { ...NO_GROUP, ...Object.fromEntries(groupedBy(scope).map((name) => [name, labels[name] ?? ''])) };
}

export function groupOf(scope: Scope, incident: Incident): Group {
  const { environment, provider, account, error_category, service, key } = incident;
  return groupIn(scope, {
    environment,
    provider: provider ?? '',
    account: account ?? '',
    category: error_category ?? '',
    service: service ?? '',
    key: String(key ?? ''),
  });
}

/** A row's labels, as an array in the order of `groupedBy`. */
export function groupColumns(scope: Scope): string {
  return `[${groupedBy(scope).map((name) => `toString(${groupColumn(scope, name)})`)}]`;
}

function groupColumn({ kind }: Scope, name: keyof Group): string {
  return name === 'key' ? `if(${KEY_AT_FAULT}, toString(attempt_key), '')` : columnOf(name, METRICS[kind].grain);
}

/** A label never holds a NUL. */
export const groupName = (scope: Scope, group: Group): string =>
  groupedBy(scope)
    .map((name) => group[name])
    .join('\0');
export const groupNameColumn = (scope: Scope): string => `arrayStringConcat(${groupColumns(scope)}, '\\0')`;

/** The filters that say whose calls are looked at. A category or an outcome only picks what counts among them. */
export function trafficFilters({ filters: { category: _, outcome: __, ...traffic } }: Scope): Rule['filters'] {
  return traffic;
}

/** Groups go by a digest of their names, so that a thousand periods fit in a query however long the names are. */
function inPeriods(scope: Scope, periods: readonly Period[]): string {
  if (periods.length === 0) return 'false';
  const digest = ({ group }: Period): string => createHash('md5').update(groupName(scope, group)).digest('hex');
  const byGroup = Map.groupBy(periods, (period) => digest(period).slice(0, 16).toUpperCase());
  const times = [...byGroup.values()].map((own) => `[${own.map(({ from, to }) => `(${from},${to})`)}]`);
  // Both lists are text, as the engine plans a long one far quicker from that.
  const position = `indexOf(splitByChar(',', '${[...byGroup.keys()]}'), left(hex(MD5(${groupNameColumn(scope)})), 16))`;
  const own = `CAST('[${times}]', 'Array(Array(Tuple(Int64, Int64)))')[${position}]`;
  return `arrayExists(period -> ${END_MS} >= period.1 AND ${END_MS} < period.2, ${own})`;
}

/** A call is explained if the very attempt that it failed by, or fell back for, counts towards another incident. */
function explainedIn(db: Database, { kind, explainedBy = [] }: Scope, since: number): string {
  if (explainedBy.length === 0) return 'false';
  const counted = explainedBy.map(({ scope, periods }) => {
    const { rows, matching } = conditionsOf(db, scope);
    return `(${rows} AND ${matching} AND ${inPeriods(scope, periods)})`;
  });
  const from = Math.min(...explainedBy.flatMap(({ periods }) => periods.map((period) => period.from)));
  return `(span_id, toString(${METRICS[kind].cause})) IN (SELECT span_id, toString(category) FROM ${db.table('attempts')}
    WHERE ts >= ${sqlTime(Math.max(from, since))} AND category != 'none' AND (${counted.join(' OR ')}))`;
}

/** The conditions hold for calls that ended at `since` or later. */
export function conditionsOf(db: Database, scope: Scope, since = 0): Conditions {
  const { kind, threshold, filters, closed = [] } = scope;
  const { grain, rows, counted, cause } = METRICS[kind];
  const { category, outcome } = filters;
  const traffic = trafficFilters(scope);
  // A category or outcome must not shrink the total that a share divides by.
  const picked = isShare(kind)
    ? [...(category ? [`${cause} IN (${category.map(sqlText)})`] : []), ...amongConditions({ outcome }, grain)]
    : [];
  const seesRefusals = kind === 'silence' || (kind === 'count' && category?.includes('budget_exceeded'));
  return {
    rows: [
      `(${rows})`,
      ...(seesRefusals ? [] : [NOT_REFUSED[grain]]),
      ...(grain === 'calls' ? ['is_call'] : []),
      ...amongConditions(isShare(kind) ? traffic : filters, grain),
      ...(closed.length > 0 ? [`NOT ${inPeriods(scope, closed)}`] : []),
    ].join(' AND '),
    matching: [counted(threshold), ...picked].join(' AND '),
    explained: explainedIn(db, scope, since),
    answers: ["is_call AND category = 'none' AND outcome != 'cancelled'", ...amongConditions(traffic, 'attempts')].join(
      ' AND ',
    ),
  };
}

/** An incident keeps its rule. One that an older server opened goes by today's rule of that name, if there is one. */
export function scopeOf(incident: Incident, rules: readonly Rule[] = []): Scope {
  const today = rules.find(({ name, kind }) => name === incident.rule && kind === incident.kind);
  const { kind, threshold, filters } = incident.rule_settings ??
    today ?? { kind: incident.kind, threshold: 0, filters: {} };
  return { kind, threshold, filters };
}

/** The calls that these incidents count, for a scope's `explainedBy`. */
export function callsOf(incidents: readonly Incident[], rules: readonly Rule[]): Required<Scope>['explainedBy'] {
  const all = incidents.map((incident) => {
    const scope = scopeOf(incident, rules);
    const to = incident.resolved_at ? Date.parse(incident.resolved_at) + 1 : Number.MAX_SAFE_INTEGER;
    return { scope, period: { group: groupOf(scope, incident), from: Date.parse(incident.started_at), to } };
  });
  return [...Map.groupBy(all, ({ scope }) => JSON.stringify(scope)).values()].flatMap((same) =>
    same.slice(0, 1).map(({ scope }) => ({ scope, periods: same.map(({ period }) => period) })),
  );
}

/** The rows that an incident's rule looked at, and those that it counted, whatever their time. */
export async function incidentConditions(
  db: Database,
  incident: Incident,
  rules: readonly Rule[] = [],
): Promise<{ rows: string; counted: string }> {
  const ids = incident.explained_by ?? [];
  const explaining = await Promise.all(ids.map((id) => loadRecords(db, 'incident', { id })));
  const scope = { ...scopeOf(incident, rules), explainedBy: callsOf(explaining.flat(), rules) };
  const { rows, matching, explained } = conditionsOf(db, scope);
  const group = groupOf(scope, incident);
  const inGroup = [rows, ...groupedBy(scope).map((name) => `${groupColumn(scope, name)} = ${sqlText(group[name])}`)];
  // Older servers kept a count's categories apart, and left out whole categories as explained.
  const categories = incident.categories ?? (incident.error_category ? [incident.error_category] : []);
  const ofCause = categories.length > 0 && (scope.kind === 'count' || isShare(scope.kind));
  const counted = [...inGroup, matching, `NOT (${explained})`];
  if (ofCause) counted.push(`${METRICS[scope.kind].cause} IN (${categories.map(sqlText)})`);
  return { rows: inGroup.join(' AND '), counted: counted.join(' AND ') };
}
