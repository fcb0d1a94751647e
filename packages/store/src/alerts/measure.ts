import { type Database, sqlText, sqlTime } from '../database.ts';
import type { TimeRange } from '../filters.ts';
import { amongConditions, columnOf, type Grain, inRange } from '../queries/conditions.ts';
import type { Measurement, Rule, RuleKind, Scope } from './model.ts';

interface Metric {
  grain: Grain;
  /** The rows that are looked at, and those among them that count against the scope. */
  rows: string;
  counted: string;
  value: string;
  scope: readonly (keyof Scope)[];
}

const ACCOUNT = ['environment', 'provider', 'account'] as const;
const FAILED = "category != 'none'";
/** These failures belong to one key of a pool. Any other, such as an outage, is one incident whichever keys meet it. */
const KEY_AT_FAULT = "attempt_key > 0 AND category IN ('quota_exceeded', 'auth_error', 'billing_error')";

// Failed attempts are counted, skips behind an open circuit too, so that a fallback cannot hide an empty account.
const METRICS: Record<RuleKind, Metric> = {
  count: { grain: 'attempts', rows: FAILED, counted: FAILED, value: 'count', scope: [...ACCOUNT, 'category', 'key'] },
  failure_rate: {
    grain: 'attempts',
    // Passing over a key is left out while the pool serves the call: a skip on every call would halve an outage's rate.
    rows: `NOT skipped OR (${FAILED} AND (fallback_used OR NOT (${KEY_AT_FAULT})))`,
    counted: FAILED,
    value: 'count / total',
    scope: ACCOUNT,
  },
  fallback_share: { grain: 'calls', rows: 'is_call', counted: 'fallback_used', value: 'count / total', scope: ACCOUNT },
  first_content: {
    grain: 'attempts',
    // The time runs from the call's start, so after a failure it is not the answering provider's.
    // Nor is time in the queue, which is taken off. Passing over a key takes no time, so those calls count.
    rows: "is_call AND first_content_ms IS NOT NULL AND (first_failure = 'none' OR (retry_count = 0 AND NOT fallback_used))",
    counted: 'true',
    value: 'quantileExact(0.95)(greatest(first_content_ms, queued_ms) - queued_ms)',
    scope: ACCOUNT,
  },
  silence: { grain: 'calls', rows: 'is_call', counted: 'true', value: 'count', scope: ['environment', 'service'] },
};

const MAX_SCOPES = 1000;

function scopeColumn(name: keyof Scope, grain: Grain): string {
  return name === 'key' ? `if(${KEY_AT_FAULT}, toString(attempt_key), '')` : columnOf(name, grain);
}

function select(db: Database, rule: Rule, where: string): Promise<Measurement[]> {
  const { grain, rows, value, scope, ...metric } = METRICS[rule.kind];
  // A category or outcome picks what counts, and must not shrink the total that a rate divides by.
  const narrowsCount = (name: string): boolean =>
    (name === 'category' || name === 'outcome') && value === 'count / total';
  const filters = (forCount: boolean): string[] =>
    Object.entries(rule.filters).flatMap(([name, values]) =>
      narrowsCount(name) === forCount ? amongConditions({ [name]: values }, grain) : [],
    );
  const counted = [metric.counted, ...filters(true)].join(' AND ');
  const groups = scope.map((name) => scopeColumn(name, grain));
  const seen = (column: string): string => `groupUniqArrayIf(20)(toString(${column}), ${counted})`;
  return db
    .query<Omit<Measurement, keyof Scope | 'byok'> & { parts: string[]; customer_key: number }>(
      `SELECT [${groups.map((column) => `toString(${column})`).join(', ')}] AS parts, countIf(${counted}) AS count, count() AS total, ${value} AS value,
         toUnixTimestamp64Milli(minIf(ts, ${counted})) AS firstMs, toUnixTimestamp64Milli(maxIf(ts, ${counted})) AS lastMs,
         minIf(toUInt8(byok), ${counted}) AS customer_key,
         ${seen(columnOf('model', grain))} AS models, ${seen('service')} AS services, ${seen('operation')} AS operations
       FROM ${db.table('attempts')} WHERE ${[where, `(${rows})`, ...filters(false)].join(' AND ')}
       GROUP BY ${groups.join(', ')} ORDER BY customer_key, count DESC LIMIT ${MAX_SCOPES}`,
    )
    .then((results) =>
      results.map(({ parts, customer_key, ...numbers }) => ({
        ...{ environment: '', provider: '', account: '', category: '', service: '', key: '' },
        ...Object.fromEntries(scope.map((name, index) => [name, parts[index]])),
        ...numbers,
        byok: customer_key === 1,
      })),
    );
}

/** A rule's measure in each scope, over all that is stored since a time. */
export function measureSince(db: Database, rule: Rule, since: number): Promise<Measurement[]> {
  return select(db, rule, `ts >= ${sqlTime(since)}`);
}

function inScope(rule: Rule, scope: Scope): string {
  const { grain, scope: names } = METRICS[rule.kind];
  return names.map((name) => `${scopeColumn(name, grain)} = ${sqlText(scope[name])}`).join(' AND ');
}

/** What is usual for one scope: the rule's measure over `range` without the `excluded` periods. Null with nothing to go by. */
export async function measureBaseline(
  db: Database,
  rule: Rule,
  scope: Scope,
  range: TimeRange,
  excluded: readonly TimeRange[],
): Promise<number | null> {
  const [measured] = await select(
    db,
    rule,
    [inRange(range), inScope(rule, scope), ...excluded.map((period) => `NOT (${inRange(period)})`)].join(' AND '),
  );
  if (rule.kind === 'first_content') return measured && measured.count >= rule.minCount ? measured.value : null;
  if (rule.kind !== 'count') return measured && measured.total >= rule.minCount ? measured.value : 0;
  let [covered, cursor] = [0, range.from];
  for (const { from, to } of [...excluded, { from: range.to, to: range.to }].toSorted((a, b) => a.from - b.from)) {
    covered += Math.max(0, Math.min(from, range.to) - cursor);
    cursor = Math.max(cursor, to);
  }
  return ((measured?.count ?? 0) * rule.windowMs) / Math.max(covered, rule.windowMs);
}

/**
 * Whether one of the models that were failing has answered since, for the services and operations that the rule watches.
 * Where one key of a pool was at fault, only an answer on that key counts.
 */
export async function hasSucceededSince(
  db: Database,
  { filters: { service, operation } }: Rule,
  scope: Scope,
  models: readonly string[],
  since: number,
): Promise<boolean> {
  const rows = await db.query(
    `SELECT 1 FROM ${db.table('attempts')}
     WHERE ts > ${sqlTime(since)} AND is_call AND category = 'none' AND outcome != 'cancelled'
       ${scope.key ? `AND toString(attempt_key) = ${sqlText(scope.key)}` : ''}
       AND ${ACCOUNT.map((name) => `${name} = ${sqlText(scope[name])}`).join(' AND ')} AND ${amongConditions({ service, operation, model: ['', ...models] }, 'attempts').join(' AND ')}
     LIMIT 1`,
  );
  return rows.length > 0;
}
