import { type Database, loadRecords, saveRecords } from '@faultscope/store';
import { newId } from './incidents/incident.ts';

export const LEASE_MS = 15_000;
const RENEW_AFTER_MS = 1000;

/** Among servers that share a database, the one that has been alive longest evaluates alerts. */
export class Lease {
  readonly #db: Database;
  readonly #clock: () => number;
  readonly #id = newId();
  #joinedMs = 0;
  #renewedAt = Number.NEGATIVE_INFINITY;
  #held = false;

  constructor(db: Database, clock: () => number) {
    this.#db = db;
    this.#clock = clock;
  }

  /** Says that this server is alive, and returns whether it leads. */
  async renew(): Promise<boolean> {
    const now = this.#clock();
    const sinceRenewal = now - this.#renewedAt;
    if (sinceRenewal < RENEW_AFTER_MS) return this.#held;
    const alive = await loadRecords(this.#db, 'heartbeat', { changedSince: now - LEASE_MS });
    const others = alive.filter(({ id, stopped }) => id !== this.#id && !stopped);
    // After a lapse another server may have taken over, so this one joins the back of the line.
    // It also sits out a round, in which a server that joins at the same moment becomes visible.
    const joining = sinceRenewal > LEASE_MS * 0.8;
    if (joining) this.#joinedMs = Math.max(now, ...others.map(({ joinedMs }) => joinedMs + 1));
    await this.#beat(false, now);
    this.#renewedAt = now;
    this.#held =
      !joining &&
      others.every(({ id, joinedMs }) => (joinedMs === this.#joinedMs ? id > this.#id : joinedMs > this.#joinedMs));
    return this.#held;
  }

  /** Lets the next server take over at once. */
  release(): Promise<void> {
    return this.#beat(true, this.#clock());
  }

  #beat(stopped: boolean, now: number): Promise<void> {
    return saveRecords(this.#db, { heartbeat: [{ id: this.#id, joinedMs: this.#joinedMs, stopped }] }, now);
  }
}
