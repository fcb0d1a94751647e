import { coversTarget, type OverrideOrder } from '@faultscope/core';
import { type Database, sqlText } from '../database.ts';
import type { Incident } from './model.ts';
import { loadRecords } from './records.ts';

/** As the API shows it. Times are ISO 8601. */
export interface Override extends OverrideOrder {
  id: string;
  /** Null for all of them. */
  environment: string | null;
  minutes: number;
  note: string;
  created_at: string;
  expires_at: string;
  ended_at: string | null;
}

/** The agents that have told one server that they obey one override. The id is the override's, a space, and the server's. */
export interface Obedience {
  id: string;
  agents: string[];
}

export function isInForce({ ended_at, expires_at }: Override, now: number): boolean {
  return ended_at === null && Date.parse(expires_at) > now;
}

export function describeOverride({ action, provider, model, environment }: Override): string {
  const target = `${provider}${model === null ? '' : `/${model}`}${environment === null ? '' : ` in ${environment}`}`;
  return action === 'avoid' ? `Avoid ${target}` : `Pause batch work at ${target}`;
}

export function coversIncident(override: Override, { provider, models, environment }: Incident): boolean {
  const isThere = (override.environment ?? environment) === environment;
  return isThere && provider !== null && models.some((model) => coversTarget(override, { provider, model }));
}

export async function loadOverridesInForce(db: Database, now: number): Promise<Override[]> {
  return (await loadRecords(db, 'override')).filter((override) => isInForce(override, now));
}

/** Each with the number of agents that have obeyed it. */
export async function withObedience(
  db: Database,
  overrides: readonly Override[],
): Promise<(Override & { agents: number })[]> {
  if (overrides.length === 0) return [];
  const rows = await db.query<{ override: string; agents: number }>(
    `SELECT splitByChar(' ', id)[1] AS override, uniqExactArray(JSONExtract(document, 'agents', 'Array(String)')) AS agents
     FROM ${db.table('alert_records')} WHERE kind = 'obedience' AND override IN (${overrides.map(({ id }) => sqlText(id))})
     GROUP BY override`,
  );
  return overrides.map((each) => ({ ...each, agents: rows.find(({ override }) => override === each.id)?.agents ?? 0 }));
}
