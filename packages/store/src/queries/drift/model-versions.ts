import { type Database, sqlText, sqlTime } from '../../database.ts';
import type { Filters } from '../../filters.ts';
import { dimensionConditions, inRange } from '../sql/conditions.ts';
import { rollup } from '../sql/rollup.ts';

/** Consecutive answers from one version of a model. */
export interface Spell {
  version: string;
  firstMs: number;
  count: number;
  /** Other versions answered in between, too often to list each turn. */
  interleaved?: boolean;
}

export interface VersionHistory {
  provider: string;
  model: string;
  account: string;
  /** In order of time. */
  spells: Spell[];
}

interface Target {
  environment: string;
  account: string;
  served_provider: string;
  served_model: string;
}
interface ComparedTarget {
  hash: string;
  versions: number;
  /** How many such targets there are, listed or not. */
  compared: number;
}
type SpellRow = [firstMs: number, version: string, count: number];
type HourlyTarget = Target & { hourly: SpellRow[] };

const HOUR_MS = 3_600_000;
const TARGET = 'environment, account, served_provider, served_model';
/** Names can be long, and a query's text is limited. */
const TARGET_HASH = `cityHash64(${TARGET})`;
const MAX_TARGETS = 200;
const MAX_HOURS_READ = 24;
const MAX_SPELLS_PER_HOUR = 6;

const idOf = (row: Target, ms: number): string =>
  JSON.stringify([row.environment, row.account, row.served_provider, row.served_model, Math.floor(ms / HOUR_MS)]);
const toSpell = ([firstMs, version, count]: SpellRow): Spell => ({ firstMs, version, count });

/** The order of versions within an hour is not in the rollup, so those hours are read row by row. */
async function spellsWithin(db: Database, filters: Filters, hours: number[]): Promise<Map<string, Spell[]>> {
  if (hours.length === 0) return new Map();
  const ranges = hours.map((from) => `(${inRange({ from, to: Math.min(from + HOUR_MS, filters.to) })})`);
  const rows = await db.query<Target & { hour: number; spells: SpellRow[] }>(
    `SELECT ${TARGET}, hour, arrayMap(spell -> (spell[1].1, spell[1].2, length(spell)),
       arraySplit((answer, before) -> answer.2 != before.2, answers, arrayPushFront(arrayPopBack(answers), answers[1]))) AS spells
     FROM (SELECT ${TARGET}, toUnixTimestamp(toStartOfHour(ts)) * 1000 AS hour,
         arraySort(groupArray((toUnixTimestamp64Milli(ts), toString(response_model)))) AS answers
       FROM ${db.table('attempts')} WHERE (${ranges.join(' OR ')}) AND ${dimensionConditions(filters, 'calls')}
       GROUP BY ${TARGET}, hour HAVING uniqExact(response_model) > 1)
     WHERE length(spells) <= ${MAX_SPELLS_PER_HOUR}`,
  );
  return new Map(rows.map((row) => [idOf(row, row.hour), row.spells.map(toSpell)]));
}

/** The targets that answered in the period and have a past to compare with: those with several versions first. */
function queryTargets(db: Database, history: Filters, since: number): Promise<ComparedTarget[]> {
  const from = rollup(db, history, {
    grain: 'calls',
    keys: [TARGET, 'response_model'],
    measures: ['n', 'first_ts', 'last_ts'],
  });
  return db.query(
    `SELECT toString(${TARGET_HASH}) AS hash, uniqExact(response_model) AS versions, count() OVER () AS compared
     FROM ${from} GROUP BY ${TARGET} HAVING max(last_ts) >= ${sqlTime(since)} AND (versions > 1 OR min(first_ts) < ${sqlTime(since)})
     ORDER BY versions > 1 DESC, sum(n) DESC, ${TARGET} LIMIT ${MAX_TARGETS}`,
  );
}

/** Each version's answers in each hour. */
async function queryHourly(db: Database, history: Filters, targets: ComparedTarget[]): Promise<HourlyTarget[]> {
  if (targets.length === 0) return [];
  const from = rollup(db, history, {
    grain: 'calls',
    keys: [TARGET, 'response_model'],
    measures: ['n', 'first_ts'],
    where: `${TARGET_HASH} IN (${targets.map(({ hash }) => hash).join(', ')})`,
    bucketMs: HOUR_MS,
  });
  return db.query(
    `SELECT ${TARGET}, arraySort(groupArray((toUnixTimestamp64Milli(first_ts), toString(response_model), n))) AS hourly
     FROM (SELECT ${TARGET}, response_model, min(first_ts) AS first_ts, sum(n) AS n
       FROM ${from} GROUP BY ${TARGET}, response_model, bucket)
     GROUP BY ${TARGET} ORDER BY sum(n) DESC, ${TARGET}`,
  );
}

/** For each target that has answered as more than one model, up to the period's end: which it was, and when. */
export async function queryVersionHistories(
  db: Database,
  { provider, model, category: _category, outcome: _outcome, ...rest }: Filters,
): Promise<{ histories: VersionHistory[]; compared: number }> {
  const served = Object.entries({ served_provider: provider, served_model: model }).flatMap(([column, value]) =>
    value === undefined ? [] : `${column} = ${sqlText(value)}`,
  );
  const filters = { ...rest, from: 0, where: ["response_model != ''", ...served].join(' AND ') };
  const all = await queryTargets(db, filters, rest.from);
  const changed = all.filter(({ versions }) => versions > 1);
  const targets = await queryHourly(db, filters, changed);
  const byHour = targets.map((target) => ({
    target,
    hours: [...Map.groupBy(target.hourly.map(toSpell), ({ firstMs }) => firstMs - (firstMs % HOUR_MS))],
  }));
  const mixed = byHour.flatMap(({ hours }) => hours.flatMap(([hour, spells]) => (spells.length > 1 ? hour : [])));
  const latest = [...new Set(mixed)].sort((a, b) => b - a).slice(0, MAX_HOURS_READ);
  const exact = await spellsWithin(db, filters, latest);
  const histories = byHour.map(({ target, hours }) => ({
    provider: target.served_provider,
    model: target.served_model,
    account: target.account,
    spells: hours.flatMap(
      ([hour, spells]) =>
        exact.get(idOf(target, hour)) ?? spells.map((spell) => ({ ...spell, interleaved: spells.length > 1 })),
    ),
  }));
  return { histories, compared: all[0]?.compared ?? 0 };
}
