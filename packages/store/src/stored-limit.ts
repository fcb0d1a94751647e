import type { LimitUnit, RateLimit } from '@faultscope/core';

/** One entry of the `rate_limits` column. `limit` is a word of SQL, so it is stored as `allowance`. */
export interface StoredLimit {
  unit: LimitUnit;
  allowance: number;
  remaining: number;
  window_ms: number;
  reset_ms: number | null;
}

export function toStoredLimit({ unit, limit, remaining, windowMs, resetMs }: RateLimit): StoredLimit {
  return { unit, allowance: limit, remaining, window_ms: windowMs, reset_ms: resetMs ?? null };
}

export const limitId = ({ unit, windowMs }: Pick<RateLimit, 'unit' | 'windowMs'>): string => `${unit}/${windowMs}`;

/** The `limit_use` column: thousandths in use, by `limitId`. */
export function limitUse(limits: readonly RateLimit[]): Record<string, number> {
  return Object.fromEntries(
    limits.map((each) => [limitId(each), Math.round(1000 * Math.max(0, 1 - each.remaining / each.limit))]),
  );
}

export function toRateLimit({ unit, allowance, remaining, window_ms, reset_ms }: StoredLimit): RateLimit {
  return { unit, limit: allowance, remaining, windowMs: window_ms, resetMs: reset_ms ?? undefined };
}
