import type { IncomingCall } from '../stored-call.ts';

const IDS_PER_GENERATION = 50_000;

export const idOf = ({ trace_id, span_id }: Pick<IncomingCall, 'trace_id' | 'span_id'>): string => trace_id + span_id;

/** The ids of all stored calls that ended after some time. Only a writer that has the database to itself can know them. */
export class RecentCalls {
  #completeAfterMs: number;
  #newer = new Set<string>();
  #older = new Set<string>();
  #latestMs = { newer: 0, older: 0 };

  constructor(latestStoredMs: number) {
    this.#completeAfterMs = latestStoredMs;
  }

  /** False means that the database must be asked. */
  isSurelyNew(call: IncomingCall): boolean {
    const id = idOf(call);
    return call.endMs > this.#completeAfterMs && !this.#newer.has(id) && !this.#older.has(id);
  }

  /** Before the insert, which can fail and still have stored them. */
  add(calls: readonly IncomingCall[]): void {
    for (const call of calls) {
      this.#newer.add(idOf(call));
      this.#latestMs.newer = Math.max(this.#latestMs.newer, call.endMs);
    }
    if (this.#newer.size < IDS_PER_GENERATION) return;
    this.#completeAfterMs = Math.max(this.#completeAfterMs, this.#latestMs.older);
    [this.#older, this.#newer] = [this.#newer, new Set()];
    this.#latestMs = { newer: 0, older: this.#latestMs.newer };
  }
}
