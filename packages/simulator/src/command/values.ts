// Readers of the flags' values. Commander prints their errors after the flag's name.
import { InvalidArgumentError } from 'commander';
import type { Rate } from '../limits/options.ts';

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return (value) => {
    if (!/^\s*\d+\s*$/.test(value) || Number(value) < min || Number(value) > max)
      throw new InvalidArgumentError(`Expected a whole number ${range}.`);
    return Number(value);
  };
}

export function duration(value: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)(ms|s|m|h|d)$/.exec(value) ?? [];
  const unitMs = UNIT_MS[unit];
  if (!unitMs) throw new InvalidArgumentError('Expected a time with its unit, such as 200ms, 15s, 1m, 1h or 1d.');
  return Math.round(Number(amount) * unitMs);
}

/** `600` is for a minute. `20/s` and `100/10s` name their window. */
export function rate(value: string): Rate {
  const [, limit, count, unit = 'm'] = /^([1-9]\d*)(?:\/([1-9]\d*)?(ms|s|m|h|d))?$/.exec(value) ?? [];
  if (!limit) throw new InvalidArgumentError('Expected a limit above 0, such as 600 (a minute), 20/s or 100/10s.');
  return { limit: Number(limit), windowMs: duration(`${count ?? 1}${unit}`) };
}
