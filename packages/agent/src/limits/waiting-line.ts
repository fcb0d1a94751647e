import { PRIORITIES, type Priority } from '@faultscope/core';

export interface Waiter {
  readonly priority: Priority;
  /** Its call's serial number, so that a call that comes back after a throttle keeps its place. */
  readonly order: number;
  /** Its call's failed attempts so far. */
  readonly failures: number;
}

/** How far from the front a probe is looked for. */
const PROBE_SEARCH = 256;

const goesBefore = (a: Waiter, b: Waiter): boolean =>
  a.priority === b.priority ? a.order < b.order : PRIORITIES.indexOf(a.priority) < PRIORITIES.indexOf(b.priority);

/** Calls in order of priority, then age: a binary heap from which any entry can be removed. */
export class WaitingLine<Entry extends Waiter> {
  readonly #heap: Entry[] = [];
  readonly #positions = new Map<Entry, number>();

  get size(): number {
    return this.#heap.length;
  }

  get first(): Entry | undefined {
    return this.#heap[0];
  }

  /** The call to risk on a request that may well fail: the first, unless that has paid for one already. */
  get probe(): Entry | undefined {
    const paid = (entry: Entry): number => Math.max(1, entry.failures);
    let best = this.first;
    if (!best || paid(best) === 1) return best;
    for (const entry of this.#heap.slice(0, PROBE_SEARCH))
      if (paid(entry) < paid(best) || (paid(entry) === paid(best) && goesBefore(entry, best))) best = entry;
    return best;
  }

  add(entry: Entry): void {
    this.#settle(entry, this.#heap.length);
  }

  /** False if it was not in line. */
  remove(entry: Entry): boolean {
    const position = this.#positions.get(entry);
    if (position === undefined) return false;
    this.#positions.delete(entry);
    const last = this.#heap.pop();
    if (last && last !== entry) this.#settle(last, position);
    return true;
  }

  /** Puts an entry into the gap at `start`, and moves it up or down to where it belongs. */
  #settle(entry: Entry, start: number): void {
    let position = start;
    const swapWith = (other: number, mustSwap: (other: Entry) => boolean): boolean => {
      const there = this.#heap[other];
      if (!there || !mustSwap(there)) return false;
      this.#place(there, position);
      position = other;
      return true;
    };
    while (position > 0 && swapWith((position - 1) >> 1, (parent) => goesBefore(entry, parent)));
    while (swapWith(this.#earlierChild(position), (child) => goesBefore(child, entry)));
    this.#place(entry, position);
  }

  #earlierChild(position: number): number {
    const [left, right] = [this.#heap[position * 2 + 1], this.#heap[position * 2 + 2]];
    return position * 2 + (left && right && goesBefore(right, left) ? 2 : 1);
  }

  #place(entry: Entry, position: number): void {
    this.#heap[position] = entry;
    this.#positions.set(entry, position);
  }
}
