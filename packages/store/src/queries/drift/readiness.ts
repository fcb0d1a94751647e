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

export interface ReadinessTally {
  operation: string;
  readiness: '' | 'ready' | 'blocked';
  fallback_blocker: string;
  calls: number;
}

const callsIn = (rows: readonly ReadinessTally[]): number => rows.reduce((total, row) => total + row.calls, 0);

function toBlocker({ fallback_blocker, calls }: ReadinessTally): Blocker {
  const [reason = '', ...detail] = fallback_blocker.split(': ');
  return { reason, detail: detail.join(': '), count: calls };
}

function toReadiness([operation, rows]: [string, ReadinessTally[]]): Readiness {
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
export function readinessOf(rows: readonly ReadinessTally[]): Readiness[] {
  const rank = ({ share }: Readiness): number => share ?? 2;
  return [...Map.groupBy(rows, (row) => row.operation)]
    .map(toReadiness)
    .sort((a, b) => rank(a) - rank(b) || b.calls - a.calls);
}
