import type { LlmErrorCategory } from '@faultscope/core';
import type { Dimension } from '../filters.ts';

export const RULE_KINDS = ['count', 'failure_rate', 'fallback_share', 'first_content', 'silence'] as const;
export type RuleKind = (typeof RULE_KINDS)[number];
export type Severity = 'critical' | 'error' | 'warning' | 'info';

export interface Rule {
  name: string;
  kind: RuleKind;
  enabled: boolean;
  severity: Severity;
  windowMs: number;
  /** Failed attempts; rerouted calls for `fallback_share`; streams for `first_content`. */
  minCount: number;
  /** A share for the two rates, milliseconds for `first_content`. */
  threshold: number;
  baselineFactor: number;
  filters: Partial<Record<Dimension, string[]>>;
  channels: string[];
  notifyByok: boolean;
}

/** One incident at a time exists for each rule and scope. A part that the rule does not divide by is empty. */
export interface Scope {
  environment: string;
  provider: string;
  account: string;
  category: string;
  service: string;
  /** The position in a pool of the key that is at fault. */
  key: string;
}

export interface Measurement extends Scope {
  /** What `minCount` is compared with. */
  count: number;
  total: number;
  value: number;
  firstMs: number;
  lastMs: number;
  byok: boolean;
  models: string[];
  services: string[];
  operations: string[];
}

export const INCIDENT_STATES = ['open', 'acknowledged', 'resolved'] as const;
export type IncidentEvent = 'opened' | 'acknowledged' | 'muted' | 'unmuted' | 'resolved';

/** As the API and webhooks show it. Times are ISO 8601. */
export interface Incident {
  id: string;
  rule: string;
  kind: RuleKind;
  severity: Severity;
  state: (typeof INCIDENT_STATES)[number];
  title: string;
  /** What was measured when the rule fired. */
  summary: string;
  environment: string;
  provider: string | null;
  account: string | null;
  error_category: LlmErrorCategory | null;
  service: string | null;
  /** Present when one key of a pool is at fault: its position, from 1, in the provider's `apiKey` list. */
  key?: number;
  byok: boolean;
  models: string[];
  services: string[];
  operations: string[];
  value: number;
  /** Frozen when the rule fired. */
  baseline: number | null;
  started_at: string;
  opened_at: string;
  last_seen_at: string;
  resolved_at: string | null;
  resolution: 'recovered' | 'traffic_stopped' | 'rule_removed' | null;
  muted_until: string | null;
  /** The channels that were told of its opening. */
  notified: string[];
  timeline: { at: string; event: IncidentEvent; note: string }[];
}

export interface Delivery {
  id: string;
  channel: string;
  event: IncidentEvent | 'test';
  /** As it was at the event. */
  incident: Incident;
  state: 'pending' | 'delivered' | 'failed';
  created_at: string;
  next_attempt_at: string;
  attempts: number;
  /** The latest attempts. A result never holds the channel's address. */
  log: { at: string; result: string }[];
}

/** What a person asked for. Any server can record one; the server that evaluates alerts carries it out. */
export type Command = { id: string; done: boolean } & (
  | { action: 'acknowledge'; incident: string }
  | { action: 'mute'; incident: string; until: string | null }
  | { action: 'test'; channel: string }
);

export interface Heartbeat {
  id: string;
  joinedMs: number;
  stopped: boolean;
}

export function isMuted({ muted_until }: Incident, now: number): boolean {
  return Date.parse(muted_until ?? '') > now;
}
