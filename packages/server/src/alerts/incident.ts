import { randomBytes } from 'node:crypto';
import { isErrorCategory } from '@faultscope/core';
import type { Incident, IncidentEvent, Measurement, Rule, Scope } from '@faultscope/store';
import { describe, resolutionNote } from './incident-text.ts';

export const iso = (time: number): string => new Date(time).toISOString();
export const newId = (): string => randomBytes(8).toString('hex');

export function scopeOf({ environment, provider, account, error_category, service, key }: Incident): Scope {
  return {
    environment,
    provider: provider ?? '',
    account: account ?? '',
    category: error_category ?? '',
    service: service ?? '',
    key: String(key ?? ''),
  };
}

export function scopeKey({ environment, provider, account, category, service, key }: Scope): string {
  return JSON.stringify([environment, provider, account, category, service, key]);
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
    ...(measured.key && { key: Number(measured.key) }),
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

/** What a channel's test button sends. */
export function testIncident(now: number): Incident {
  const nothing = {
    provider: '',
    account: '',
    category: '',
    service: '',
    key: '',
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
