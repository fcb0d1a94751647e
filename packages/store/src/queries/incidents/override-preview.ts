import { coversTarget, type OverrideOrder, parseJson } from '@faultscope/core';
import { type Database, sqlText, sqlTime } from '../../database.ts';

/** What an override would do to one operation's recent calls. The counts that come from the agent's sample are estimates. */
export interface OperationPreview {
  operation: string;
  calls: number;
  movable: number;
  /** Where they would go, as `provider/model`. */
  targets: string[];
  /** What stops the others, the commonest first: a `llm.fallback_blocker`, or one of the two reasons below. */
  blockers: string[];
  low_priority: number;
}

export const NO_FALLBACK = 'no_fallback';
export const ONLY_AVOIDED_TARGETS = 'only_avoided_targets';
export const PREVIEW_HOURS = 6;

type Scope = Omit<OverrideOrder, 'action'> & { environment: string | null };

interface Row {
  operation: string;
  readiness: '' | 'ready' | 'blocked';
  fallback_blocker: string;
  fallback_targets: string;
  mode: string;
  calls: number;
  low: number;
}

const callsIn = (rows: readonly Row[]): number => rows.reduce((sum, row) => sum + row.calls, 0);

function previewOf(operation: string, rows: readonly Row[], scope: Scope): OperationPreview {
  const isAvoided = (name: string): boolean => {
    const [provider = '', ...model] = name.split('/');
    return coversTarget(scope, { provider, model: model.join('/') });
  };
  const targetOf = (row: Row): string | undefined =>
    ((parseJson(row.fallback_targets) as string[] | undefined) ?? ['its fallback']).find((name) => !isAvoided(name));
  const obeying = rows.filter(({ mode }) => mode === 'enforce');
  const sample = obeying.filter(({ readiness }) => readiness !== '');
  const moving = sample.filter((row) => row.readiness === 'ready' && targetOf(row));
  const stuck = sample.filter((row) => !moving.includes(row));
  const blockers = sample.length > 0 ? stuck.map((row) => row.fallback_blocker || ONLY_AVOIDED_TARGETS) : [NO_FALLBACK];
  return {
    operation,
    calls: callsIn(rows),
    movable: Math.round((callsIn(obeying) * callsIn(moving)) / (callsIn(sample) || 1)),
    targets: [...new Set(moving.flatMap((row) => targetOf(row) ?? []))],
    blockers: [...new Set(blockers)],
    low_priority: obeying.reduce((sum, row) => sum + row.low, 0),
  };
}

/** The busiest operation first. */
export async function queryOverridePreview(db: Database, scope: Scope, now: number): Promise<OperationPreview[]> {
  const named = Object.entries({
    requested_provider: scope.provider,
    requested_model: scope.model,
    environment: scope.environment,
  });
  const keys = 'operation, readiness, fallback_blocker, fallback_targets, mode';
  const rows = await db.query<Row>(
    `SELECT ${keys}, count() AS calls, countIf(priority = 'low') AS low FROM ${db.table('attempts')}
     WHERE is_call AND ts >= ${sqlTime(now - PREVIEW_HOURS * 3_600_000)}
       AND ${named.flatMap(([column, value]) => (value === null ? [] : `${column} = ${sqlText(value)}`)).join(' AND ')}
     GROUP BY ${keys} ORDER BY calls DESC LIMIT 2000`,
  );
  return [...Map.groupBy(rows, (row) => row.operation)]
    .map(([operation, own]) => previewOf(operation, own, scope))
    .sort((a, b) => b.calls - a.calls);
}
