import { randomBytes } from 'node:crypto';
import { isErrorCategory, type LlmErrorCategory } from '@faultscope/core';
import type { Incident, IncidentEvent, Measurement, Rule, Scope } from '@faultscope/store';

export const iso = (time: number): string => new Date(time).toISOString();
export const newId = (): string => randomBytes(8).toString('hex');

const TITLES: Partial<Record<LlmErrorCategory, string>> = {
  quota_exceeded: 'Quota exhausted',
  auth_error: 'Credentials refused',
  billing_error: 'Billing problem',
  model_not_found: 'Model not found',
};

function resolutionNote({ kind, models }: Incident, resolution: NonNullable<Incident['resolution']>): string {
  if (resolution === 'rule_removed') return 'The rule was switched off or removed. The cause may still be there.';
  if (resolution === 'recovered')
    return kind === 'silence' ? 'The service is making calls again.' : 'Recovered: calls are succeeding again.';
  return `Traffic stopped, moved, or fails in another way. No call to ${models.slice(0, 3).join(' or ')} has succeeded since, so the cause may still be there.`;
}

const percent = (share: number): string => `${Number((share * 100).toFixed(1))}%`;
const seconds = (ms: number): string => `${Number((ms / 1000).toFixed(1))} s`;

function describe(rule: Rule, measured: Measurement, baseline: number | null): Pick<Incident, 'title' | 'summary'> {
  const { provider, category, count, total, value } = measured;
  const window = rule.windowMs < 60_000 ? seconds(rule.windowMs) : `${Number((rule.windowMs / 60_000).toFixed(1))} min`;
  const usual = (format: (level: number) => string): string =>
    baseline === null ? '.' : `; usually ${format(baseline)}.`;
  switch (rule.kind) {
    case 'count':
      return {
        title: `${TITLES[category as LlmErrorCategory] ?? `Spike of ${category}`} at ${provider}`,
        summary: `${count} ${category} ${count === 1 ? 'attempt' : 'attempts'} in ${window}${usual((level) => String(Number(level.toFixed(1))))}`,
      };
    case 'failure_rate':
      return {
        title: `Failure rate up at ${provider}`,
        summary: `${percent(value)} of ${total} attempts failed in ${window}${usual(percent)}`,
      };
    case 'fallback_share':
      return {
        title: `Calls are falling back from ${provider}`,
        summary: `${percent(value)} of ${total} calls went to another model in ${window}${usual(percent)}`,
      };
    case 'first_content':
      return {
        title: `Slow first content at ${provider}`,
        summary: `p95 time to first content was ${seconds(value)} over ${window}${usual(seconds)}`,
      };
    case 'silence':
      return { title: `${measured.service} has gone silent`, summary: `No LLM call for ${window}.` };
  }
}

export function scopeOf({ environment, provider, account, error_category, service }: Incident): Scope {
  return {
    environment,
    provider: provider ?? '',
    account: account ?? '',
    category: error_category ?? '',
    service: service ?? '',
  };
}

export function scopeKey({ environment, provider, account, category, service }: Scope): string {
  return JSON.stringify([environment, provider, account, category, service]);
}

export function withEvent(
  incident: Incident,
  event: IncidentEvent,
  note: string,
  now: number,
  changes: Partial<Incident> = {},
): Incident {
  return { ...incident, ...changes, timeline: [...incident.timeline, { at: iso(now), event, note }] };
}

export function openIncident(rule: Rule, measured: Measurement, baseline: number | null, now: number): Incident {
  const { title, summary } = describe(rule, measured, baseline);
  return {
    id: newId(),
    rule: rule.name,
    kind: rule.kind,
    severity: rule.severity,
    state: 'open',
    title,
    summary,
    environment: measured.environment,
    provider: measured.provider || null,
    account: measured.account || null,
    error_category: isErrorCategory(measured.category) ? measured.category : null,
    service: measured.service || null,
    byok: measured.byok && rule.kind !== 'silence',
    models: measured.models,
    services: measured.services,
    operations: measured.operations,
    value: measured.value,
    baseline,
    started_at: iso(Math.min(now, rule.kind === 'silence' ? measured.lastMs : measured.firstMs)),
    opened_at: iso(now),
    last_seen_at: iso(measured.lastMs),
    resolved_at: null,
    resolution: null,
    muted_until: null,
    notified: [],
    timeline: [{ at: iso(now), event: 'opened', note: summary }],
  };
}

export function withMeasurement(incident: Incident, measured: Measurement): Incident {
  const joined = (list: 'models' | 'services' | 'operations'): string[] =>
    [...new Set([...incident[list], ...measured[list]])].slice(0, 50);
  const changes = { value: measured.value, last_seen_at: iso(measured.lastMs), byok: incident.byok && measured.byok };
  return {
    ...incident,
    ...changes,
    models: joined('models'),
    services: joined('services'),
    operations: joined('operations'),
  };
}

export function resolved(incident: Incident, resolution: NonNullable<Incident['resolution']>, now: number): Incident {
  const note = resolutionNote(incident, resolution);
  return withEvent(incident, 'resolved', note, now, { state: 'resolved', resolution, resolved_at: iso(now) });
}

export function isMuted({ muted_until }: Incident, now: number): boolean {
  return Date.parse(muted_until ?? '') > now;
}

/** What a channel's test button sends. */
export function testIncident(now: number): Incident {
  const nothing = {
    provider: '',
    account: '',
    category: '',
    service: '',
    count: 0,
    total: 0,
    value: 0,
    byok: false,
    models: [],
    services: [],
    operations: [],
  };
  const rule = { name: 'test', kind: 'count', severity: 'info', windowMs: 0 } as Rule;
  const text = {
    title: 'Test notification from Faultscope',
    summary: 'Nothing is wrong: someone pressed the test button.',
    timeline: [],
  };
  return { ...openIncident(rule, { ...nothing, environment: 'test', firstMs: now, lastMs: now }, null, now), ...text };
}
