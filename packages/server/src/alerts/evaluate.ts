import {
  type Database,
  hasSucceededSince,
  type Incident,
  isMuted,
  type Measurement,
  measureBaseline,
  measureSince,
  type Rule,
} from '@faultscope/store';
import { openIncident, resolved, scopeKey, scopeOf, withMeasurement } from './incident.ts';
import { exceedsBaseline, meetsMinimum, persists } from './judge.ts';

export const BASELINE_MS = 24 * 3_600_000;
const REUSE_BASELINE_MS = 60_000;
/** A silence rule reads a day of calls, so it is evaluated less often. */
const SILENCE_EVERY_MS = 30_000;

const isSameAccount = (incident: Incident, { environment, provider, account }: Measurement): boolean =>
  incident.environment === environment && incident.provider === provider && incident.account === account;

/** Measures rules and works out how their incidents change. It stores nothing. */
export class Evaluator {
  readonly #db: Database;
  readonly #baselines = new Map<string, { value: number | null; at: number }>();
  readonly #evaluatedAt = new Map<string, number>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** `known` holds the unresolved incidents and those of the last day. Returns the ones that are new or have changed. */
  async evaluate(rule: Rule, known: readonly Incident[], now: number): Promise<Incident[]> {
    const isSilence = rule.kind === 'silence';
    if (isSilence && now - (this.#evaluatedAt.get(rule.name) ?? 0) < Math.min(SILENCE_EVERY_MS, rule.windowMs / 4))
      return [];
    this.#evaluatedAt.set(rule.name, now);
    const measurements = await measureSince(this.#db, rule, now - (isSilence ? BASELINE_MS : rule.windowMs));
    const unclaimed = new Map(measurements.map((measured) => [scopeKey(measured), measured]));
    const changed: Incident[] = [];

    for (const incident of known.filter((each) => each.rule === rule.name && each.state !== 'resolved')) {
      const key = scopeKey(scopeOf(incident));
      const next = await this.#follow(rule, incident, unclaimed.get(key), now);
      unclaimed.delete(key);
      if (next !== incident) changed.push(next);
    }
    for (const measured of unclaimed.values()) {
      const opened = meetsMinimum(rule, measured, now) ? await this.#open(rule, measured, known, now) : undefined;
      if (opened) changed.push(opened);
    }
    return changed;
  }

  async #follow(rule: Rule, incident: Incident, measured: Measurement | undefined, now: number): Promise<Incident> {
    const lastSeen = Date.parse(incident.last_seen_at);
    const current = measured && measured.lastMs > lastSeen ? withMeasurement(incident, measured) : incident;
    if (persists(rule, measured, incident.baseline, now)) return current;
    // Recovery is claimed only on evidence. Quiet alone could also mean that nobody is calling, or that calls fail otherwise.
    const since = measured ? now - rule.windowMs : lastSeen;
    const recovered =
      rule.kind === 'silence' || rule.kind === 'first_content'
        ? measured !== undefined
        : await hasSucceededSince(this.#db, rule, scopeOf(incident), current.models, since);
    return resolved(current, recovered ? 'recovered' : 'traffic_stopped', now);
  }

  async #open(
    rule: Rule,
    measured: Measurement,
    known: readonly Incident[],
    now: number,
  ): Promise<Incident | undefined> {
    // One key can stay spent for days while its pool works, so it must not explain fallbacks or empty other baselines.
    const related = known.filter(
      (incident) => isSameAccount(incident, measured) && (!incident.key || String(incident.key) === measured.key),
    );
    // Falling back is the agent's answer to an outage. Where the outage has an incident, a second would page twice.
    const explains = (incident: Incident): boolean =>
      incident.kind !== 'fallback_share' &&
      incident.kind !== 'first_content' &&
      !(Date.parse(incident.resolved_at ?? '') < measured.lastMs);
    if (rule.kind === 'fallback_share' && related.some(explains)) return undefined;
    const baseline = rule.baselineFactor > 0 ? await this.#baseline(rule, measured, related, now) : null;
    if (!exceedsBaseline(rule, measured, baseline)) return undefined;
    const muted = known.find(
      (earlier) => earlier.rule === rule.name && scopeKey(scopeOf(earlier)) === scopeKey(measured),
    );
    return {
      ...openIncident(rule, measured, baseline, now),
      muted_until: muted && isMuted(muted, now) ? muted.muted_until : null,
    };
  }

  async #baseline(
    rule: Rule,
    measured: Measurement,
    related: readonly Incident[],
    now: number,
  ): Promise<number | null> {
    for (const [key, { at }] of this.#baselines)
      if (Math.abs(now - at) > Math.min(REUSE_BASELINE_MS, rule.windowMs)) this.#baselines.delete(key);
    const key = rule.name + scopeKey(measured);
    const cached = this.#baselines.get(key);
    if (cached) return cached.value;
    const to = now - rule.windowMs;
    const incidents = related.map((incident) => ({
      from: Date.parse(incident.started_at),
      to: Date.parse(incident.resolved_at ?? '') || now,
    }));
    const value = await measureBaseline(
      this.#db,
      rule,
      measured,
      { from: to - BASELINE_MS, to },
      incidents.slice(0, 200),
    );
    this.#baselines.set(key, { value, at: now });
    return value;
  }
}
