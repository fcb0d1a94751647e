import type { LimitUnit, RateLimit } from '@faultscope/core';

/** What one request takes from each kind of allowance. */
export type Cost = Readonly<Record<LimitUnit, number>>;

/** Reset times are rounded, some of them to whole seconds. */
const RESET_SLACK_MS = 1500;
const RESET_SLACK_SHARE = 0.02;

/** An estimate of how much of one limit is left, as a bucket that refills. */
export class Allowance {
  readonly unit: LimitUnit;
  readonly #capacity: number;
  readonly #perMs: number;
  #level: number;
  #at: number;
  /** For a limit that does not refill evenly: nothing comes back until then, and then this much does. */
  #reset: { at: number; amount: number } | undefined;

  private constructor(unit: LimitUnit, capacity: number, perMs: number, level: number, at: number) {
    this.unit = unit;
    this.#capacity = capacity;
    this.#perMs = perMs;
    this.#level = level;
    this.#at = at;
  }

  /** Providers may enforce a minute's limit by the second, so only a second's worth is sent at once. */
  static declared(unit: LimitUnit, perMinute: number, now: number): Allowance {
    return new Allowance(unit, perMinute / 60, perMinute / 60_000, perMinute / 60, now);
  }

  /**
   * The reset time shows what kind of limit this is. In a bucket it is the time to refill what is missing. If it is
   * sooner, the window is fixed or shorter than we think, and waiting for it is right. If later, the window is longer.
   */
  static reported({ unit, limit, remaining, windowMs, resetMs }: RateLimit, at: number): Allowance {
    const missing = limit - remaining;
    const refillMs = (missing / limit) * windowMs;
    const slackMs = Math.min(RESET_SLACK_MS, refillMs / 2) + refillMs * RESET_SLACK_SHARE;
    const isLater = resetMs !== undefined && missing > 0 && resetMs > refillMs + RESET_SLACK_MS + slackMs;
    const allowance = new Allowance(unit, limit, isLater ? missing / resetMs : limit / windowMs, remaining, at);
    if (resetMs !== undefined && resetMs < refillMs - slackMs) allowance.#reset = { at: at + resetMs, amount: missing };
    return allowance;
  }

  get perSecond(): number {
    return this.#perMs * 1000;
  }

  take(amount: number, now: number): void {
    this.#advance(now);
    this.#level -= amount;
  }

  giveBack(amount: number, now: number): void {
    this.#advance(now);
    this.#level = Math.min(this.#capacity, this.#level + amount);
  }

  /** When it will hold `amount`. A request larger than the whole bucket waits for a full one. */
  readyAt(amount: number, now: number): number {
    this.#advance(now);
    const needed = Math.min(amount, this.#capacity) - this.#level;
    // Rounding must not leave a call waiting for a billionth of a token.
    if (needed <= 1e-6) return now;
    return this.#reset?.at ?? now + needed / this.#perMs;
  }

  #advance(now: number): void {
    if (this.#reset && now < this.#reset.at) return;
    const refilled = (this.#reset?.amount ?? 0) + Math.max(0, now - (this.#reset?.at ?? this.#at)) * this.#perMs;
    this.#level = Math.min(this.#capacity, this.#level + refilled);
    this.#at = Math.max(this.#at, now);
    this.#reset = undefined;
  }
}
