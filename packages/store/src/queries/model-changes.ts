import { groups, leaders, sum, type Tally } from './drift-tally.ts';

/** The provider began to answer with another model, and no fallback of ours took place. */
export interface ModelChange {
  provider: string;
  requested_model: string;
  from_model: string;
  to_model: string;
  first_seen: string;
  count: number;
}

export function modelChanges(current: readonly Tally[], baseline: readonly Tally[]): ModelChange[] {
  const direct = [...current, ...baseline]
    .filter((row) => !row.fallback_used && row.response_model)
    .sort((a, b) => a.first_ms - b.first_ms);
  const ofAnswerer = groups(direct, 'requested_provider', 'requested_model', 'response_model');
  const arrivals = leaders(direct, ofAnswerer);
  const ofTarget = groups(arrivals, 'requested_provider', 'requested_model');
  return arrivals.flatMap((row) => {
    const before = ofTarget(row)[ofTarget(row).indexOf(row) - 1];
    if (!before || !current.includes(row)) return [];
    const first_seen = new Date(row.first_ms).toISOString();
    return {
      provider: row.requested_provider,
      requested_model: row.requested_model,
      from_model: before.response_model,
      to_model: row.response_model,
      first_seen,
      count: sum(ofAnswerer(row)),
    };
  });
}
