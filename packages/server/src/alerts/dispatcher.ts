import { type Database, type Delivery, loadRecords, saveRecords } from '@faultscope/store';
import type { Logger } from 'pino';
import type { Config } from '../config/load-config.ts';
import { attemptDelivery } from './deliver.ts';

export interface AlertContext {
  db: Database;
  config: Config;
  log: Logger;
  /** Where links in notifications point. */
  baseUrl: () => string;
  clock: () => number;
}

const MAX_IN_FLIGHT_PER_CHANNEL = 8;

/** Sends pending deliveries, each incident's in order, without letting a slow channel hold up anything else. */
export class Dispatcher {
  readonly #context: AlertContext;
  readonly #inFlight = new Map<string, { channel: string; done: Promise<void> }>();
  /** Attempts made whose result may not be stored yet. Until it is, they are not made again. */
  readonly #results = new Map<string, Delivery>();

  constructor(context: AlertContext) {
    this.#context = context;
  }

  async dispatch(): Promise<void> {
    const { db, clock } = this.#context;
    const results = [...this.#results.values()];
    await saveRecords(db, { delivery: results }, clock());
    for (const { id } of results) this.#results.delete(id);

    const pending = (await loadRecords(db, 'delivery')).sort(
      (a, b) => a.incident.timeline.length - b.incident.timeline.length,
    );
    for (const [delivery] of Map.groupBy(pending, ({ channel, incident }) => `${incident.id} ${channel}`).values()) {
      if (
        !delivery ||
        this.#inFlight.has(delivery.id) ||
        this.#results.has(delivery.id) ||
        Date.parse(delivery.next_attempt_at) > clock()
      )
        continue;
      const { id, channel } = delivery;
      const busy = [...this.#inFlight.values()].filter((each) => each.channel === channel).length;
      if (busy < MAX_IN_FLIGHT_PER_CHANNEL) this.#inFlight.set(id, { channel, done: this.#attempt(delivery) });
    }
  }

  /** Resolves once the attempts under way have been made and stored. */
  async settle(): Promise<void> {
    await Promise.all([...this.#inFlight.values()].map(({ done }) => done));
  }

  async #attempt(delivery: Delivery): Promise<void> {
    const { db, config, log, baseUrl, clock } = this.#context;
    const result = await attemptDelivery(delivery, config.channels[delivery.channel], baseUrl(), clock);
    const { channel, event, state, attempts } = result;
    log[state === 'delivered' ? 'info' : 'warn'](
      { channel, event, incident: result.incident.id, state, attempts, result: result.log.at(-1)?.result },
      'notification',
    );
    this.#results.set(result.id, result);
    // Stored at once, so that a crash has little time in which to cause a repeat. The next round stores it if this fails.
    await saveRecords(db, { delivery: [result] }, clock()).catch(() => {});
    this.#inFlight.delete(result.id);
  }
}
