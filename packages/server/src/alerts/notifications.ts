import type { Delivery, Incident } from '@faultscope/store';
import { isMuted } from '@faultscope/store';
import type { Config } from '../config/load-config.ts';
import { iso, newId } from './incident.ts';

export function newDelivery(channel: string, event: Delivery['event'], incident: Incident, now: number): Delivery {
  return {
    id: newId(),
    channel,
    event,
    incident,
    state: 'pending',
    created_at: iso(now),
    next_attempt_at: iso(now),
    attempts: 0,
    log: [],
  };
}

/** The deliveries that an incident's change calls for. Only a channel that heard of its opening hears the rest. */
export function announce(
  config: Config,
  before: Incident | undefined,
  incident: Incident,
  now: number,
): { incident: Incident; deliveries: Delivery[] } {
  const rule = config.rules.find(({ name }) => name === incident.rule);
  const muted = isMuted(incident, now);
  if (incident.notified.length === 0) {
    // Also reached when a mute runs out on an incident that nobody has been told of.
    const channels =
      rule && incident.state === 'open' && !muted && (rule.notifyByok || !incident.byok) ? rule.channels : [];
    const announced = channels.length > 0 ? { ...incident, notified: channels } : incident;
    return {
      incident: announced,
      deliveries: channels.map((channel) => newDelivery(channel, 'opened', announced, now)),
    };
  }
  const { state } = incident;
  if (state === 'open' || state === before?.state) return { incident, deliveries: [] };
  // PagerDuty keeps an alert open until it is told otherwise, muted or not.
  const channels = incident.notified.filter((name) => !muted || config.channels[name]?.type === 'pagerduty');
  return { incident, deliveries: channels.map((channel) => newDelivery(channel, state, incident, now)) };
}
