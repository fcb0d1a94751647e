import type { Limits, Rate } from './options.ts';

/** An allowance at one moment, as headers report it. */
export interface Reading {
  limit: number;
  windowMs: number;
  remaining: number;
  /** Until it is full again. */
  resetMs: number;
}

/** What is left of one limit. It keeps no timer: it catches up with the clock whenever it is asked. */
export class Allowance {
  readonly #limit: number;
  readonly #windowMs: number;
  readonly #evenly: boolean;
  /** Multiplied by the window's length, so that refilling stays in whole numbers and never drifts. */
  #left: number;
  #refilledAt = Date.now();

  constructor({ limit, windowMs = 60_000, startWith = limit }: Rate, algorithm: Limits['algorithm']) {
    this.#limit = limit;
    this.#windowMs = windowMs;
    this.#evenly = algorithm !== 'fixed-window';
    this.#left = startWith * windowMs;
  }

  /** How long until `amount` is there: 0 if it is now, and infinite if it is more than the limit. */
  waitMs(amount: number): number {
    if (amount > this.#limit) return Number.POSITIVE_INFINITY;
    this.#refill();
    const missing = amount * this.#windowMs - this.#left;
    if (missing <= 0) return 0;
    return Math.ceil(this.#evenly ? missing / this.#limit : this.#refilledAt + this.#windowMs - Date.now());
  }

  take(amount: number): void {
    this.#refill();
    this.#left -= amount * this.#windowMs;
  }

  read(): Reading {
    const resetMs = this.waitMs(this.#limit);
    const remaining = Math.max(0, Math.floor(this.#left / this.#windowMs));
    return { limit: this.#limit, windowMs: this.#windowMs, remaining, resetMs };
  }

  #refill(): void {
    const elapsed = Math.max(0, Date.now() - this.#refilledAt);
    const counted = this.#evenly ? elapsed : elapsed - (elapsed % this.#windowMs);
    if (counted === 0) return;
    const full = this.#limit * this.#windowMs;
    this.#left = this.#evenly ? Math.min(full, this.#left + counted * this.#limit) : full;
    this.#refilledAt += counted;
  }
}
