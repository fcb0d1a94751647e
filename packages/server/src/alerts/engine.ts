import { setTimeout as delay } from 'node:timers/promises';
import { type Command, type Delivery, type Incident, loadRecords, saveRecords } from '@faultscope/store';
import { type AlertContext, Dispatcher } from './dispatcher.ts';
import { BASELINE_MS, Evaluator } from './evaluate.ts';
import { newId, resolved, testIncident, withEvent } from './incident.ts';
import type { Lease } from './lease.ts';
import { announce, newDelivery } from './notifications.ts';

type WithoutBookkeeping<Each> = Each extends unknown ? Omit<Each, 'id' | 'done'> : never;

const EVERY_MS = 2000;
export const MAX_MUTE_MS = BASELINE_MS;

function afterCommand(incident: Incident, command: Command, now: number): Incident {
  if (command.action === 'mute') {
    const note = command.until ? 'Notifications are off, also if it opens again.' : 'Notifications are on again.';
    return withEvent(incident, command.until ? 'muted' : 'unmuted', note, now, { muted_until: command.until });
  }
  return incident.state === 'open'
    ? withEvent(incident, 'acknowledged', 'Someone is looking into it.', now, { state: 'acknowledged' })
    : incident;
}

/** Runs alerting in rounds. Each round starts from what is stored, so a restart loses nothing. */
export class AlertEngine {
  /** Epoch milliseconds; 0 until this process has evaluated the rules. */
  evaluatedAt = 0;
  readonly #context: AlertContext;
  readonly #lease: Lease | undefined;
  readonly #evaluator: Evaluator;
  readonly #dispatcher: Dispatcher;
  #rounds: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  /** With a lease, only the server that holds it does anything. */
  constructor(context: AlertContext, lease?: Lease) {
    this.#lease = lease;
    this.#context = context;
    this.#evaluator = new Evaluator(context.db);
    this.#dispatcher = new Dispatcher(context);
  }

  start(): void {
    if (!this.#stopped) this.#timer = setTimeout(() => void this.runRound().then(() => this.start()), EVERY_MS);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearTimeout(this.#timer);
    await this.settle();
    // If this fails, the lease runs out instead.
    await this.#lease?.release().catch(() => {});
  }

  async settle(): Promise<void> {
    await this.#rounds;
    await this.#dispatcher.settle();
  }

  /** Records what a person asked for, and carries it out. */
  async request(command: WithoutBookkeeping<Command>): Promise<void> {
    const { db, clock } = this.#context;
    const id = newId();
    await saveRecords(db, { command: [{ ...command, id, done: false }] }, clock());
    await this.runRound();
    // Another server may be the one to carry it out.
    for (let waited = 0; waited < 2 * EVERY_MS && !(await loadRecords(db, 'command', { id }))[0]?.done; waited += 200)
      await delay(200);
  }

  /** Rounds never overlap, and never reject. */
  runRound(): Promise<void> {
    this.#rounds = this.#rounds
      .then(() => this.#round())
      .catch((err: unknown) => this.#context.log.error({ err }, 'alerts could not be evaluated'));
    return this.#rounds;
  }

  async #leads(): Promise<boolean> {
    return this.#lease?.renew() ?? true;
  }

  async #round(): Promise<void> {
    if (!(await this.#leads())) return;
    const { db, config, log, clock } = this.#context;
    const now = clock();
    const stored = new Map(
      (await loadRecords(db, 'incident', { changedSince: now - 2 * BASELINE_MS })).map((incident) => [
        incident.id,
        incident,
      ]),
    );
    const incidents = new Map(stored);
    const deliveries: Delivery[] = [];

    const commands = await loadRecords(db, 'command');
    for (const command of commands) {
      if (command.action === 'test') {
        deliveries.push(newDelivery(command.channel, 'test', testIncident(now), now));
        continue;
      }
      const incident =
        incidents.get(command.incident) ?? (await loadRecords(db, 'incident', { id: command.incident }))[0];
      if (!incident) continue;
      if (!stored.has(incident.id)) stored.set(incident.id, incident);
      incidents.set(incident.id, afterCommand(incident, command, now));
    }

    const rules = config.rules.filter((rule) => rule.enabled);
    let allEvaluated = true;
    // Fallback share comes last, so that it sees the incidents that would explain it.
    for (const rule of rules.toSorted(
      (a, b) => Number(a.kind === 'fallback_share') - Number(b.kind === 'fallback_share'),
    )) {
      const changed = await this.#evaluator
        .evaluate(rule, [...incidents.values()], now)
        .catch((err: unknown) => log.error({ err, rule: rule.name }, 'a rule could not be evaluated'));
      allEvaluated &&= Array.isArray(changed);
      for (const incident of changed ?? []) incidents.set(incident.id, incident);
    }

    const changed: Incident[] = [];
    for (const [id, current] of incidents) {
      const isOrphan =
        current.state !== 'resolved' && !rules.some(({ name, kind }) => name === current.rule && kind === current.kind);
      const next = announce(config, stored.get(id), isOrphan ? resolved(current, 'rule_removed', now) : current, now);
      deliveries.push(...next.deliveries);
      if (next.incident !== stored.get(id)) changed.push(next.incident);
    }
    if (!(await this.#leads())) return;
    await saveRecords(
      db,
      { incident: changed, delivery: deliveries, command: commands.map((command) => ({ ...command, done: true })) },
      now,
    );
    if (allEvaluated) this.evaluatedAt = now;
    await this.#dispatcher.dispatch();
  }
}
