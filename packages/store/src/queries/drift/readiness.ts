import type { Database } from '../../database.ts';
import type { Filters } from '../../filters.ts';
import { rollup } from '../sql/rollup.ts';

export interface Blocker {
  /** A skip reason, or empty if the agent gave none. */
  reason: string;
  /** Empty if the agent records no messages. */
  detail: string;
  count: number;
}

/** Whether an operation's calls could have moved to a fallback, from the sample that the agent checked. */
export interface Readiness {
  operation: string;
  calls: number;
  sampled: number;
  ready: number;
  /** Of the sample. Null without one, which says nothing either way. */
  share: number | null;
  /** The most frequent first. */
  blockers: Blocker[];
}

interface Row {
  operation: string;
  readiness: '' | 'ready' | 'blocked';
  fallback_blocker: string;
  calls: number;
}

const KEYS = ['operation', 'readiness', 'fallback_blocker'];

const callsIn = (rows: readonly Row[]): number => rows.reduce((total, row) => total + row.calls, 0);

function toBlocker({ fallback_blocker, calls }: Row): Blocker {
  const [reason = '', ...detail] = fallback_blocker.split(': ');
  return { reason, detail: detail.join(': '), count: calls };
}

function toReadiness([operation, rows]: [string, Row[]]): Readiness {
  const blocked = rows.filter((row) => row.readiness === 'blocked');
  const ready = callsIn(rows.filter((row) => row.readiness === 'ready'));
  const sampled = ready + callsIn(blocked);
  return {
    operation,
    calls: callsIn(rows),
    sampled,
    ready,
    share: sampled > 0 ? ready / sampled : null,
    blockers: blocked.map(toBlocker).sort((a, b) => b.count - a.count),
  };
}

/** Every operation with calls: the least ready first, and those without a sample last. */
export async function queryReadiness(db: Database, filters: Filters): Promise<Readiness[]> {
  const from = rollup(db, filters, { grain: 'calls', keys: KEYS, measures: ['n'] });
  const keys = KEYS.join(', ');
  const rows = await db.query<Row>(`SELECT ${keys}, sum(n) AS calls FROM ${from} GROUP BY ${keys} ORDER BY ${keys}`);
  const rank = ({ share }: Readiness): number => share ?? 2;
  return [...Map.groupBy(rows, (row) => row.operation)]
    .map(toReadiness)
    .sort((a, b) => rank(a) - rank(b) || b.calls - a.calls);
}
