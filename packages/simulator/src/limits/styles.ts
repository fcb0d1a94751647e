import type { Reading } from './allowance.ts';
import type { HeaderStyle } from './options.ts';

export type Unit = 'requests' | 'tokens';
type Fields = Partial<Record<'limit' | 'remaining' | 'reset', string | number>>;

/** How one provider counts tokens and reports its limits. */
export interface Style {
  /** The tokens that a request is charged on arrival. */
  cost(input: number, maxOutput: number): number;
  /** Also charges the output that was really sent. */
  chargesOutput?: boolean;
  /** How a throttle names its wait, if it does. */
  wait?: 'seconds' | 'milliseconds';
  /** `waitMs` is set on a throttle. */
  headers(unit: Unit, reading: Reading, waitMs: number | undefined): Record<string, string>;
}

const named = (pattern: string, fields: Fields): Record<string, string> =>
  Object.fromEntries(Object.entries(fields).map(([field, value]) => [pattern.replace('*', field), String(value)]));

/** As Go prints a duration: `12ms`, `1.5s`, `6m0s`. */
export function duration(ms: number): string {
  if (ms > 0 && ms < 1000) return `${ms}ms`;
  const hours = ms >= 3_600_000 ? `${Math.floor(ms / 3_600_000)}h` : '';
  const minutes = ms >= 60_000 ? `${Math.floor(ms / 60_000) % 60}m` : '';
  return `${hours}${minutes}${(ms % 60_000) / 1000}s`;
}

function period(windowMs: number): string {
  if (windowMs >= 86_400_000) return 'day';
  return windowMs >= 3_600_000 ? 'hour' : 'minute';
}

const sum: Style['cost'] = (input, maxOutput) => input + maxOutput;
const inputOnly: Style['cost'] = (input) => input;
const openaiHeaders: Style['headers'] = (unit, { limit, remaining, resetMs }) =>
  named(`x-ratelimit-*-${unit}`, { limit, remaining, reset: duration(resetMs) });

export const STYLES: Record<HeaderStyle | 'gemini', Style> = {
  openai: { cost: Math.max, wait: 'milliseconds', headers: openaiHeaders },
  azure: {
    cost: sum,
    wait: 'milliseconds',
    headers: (unit, { limit, remaining, resetMs }) =>
      named(`x-ratelimit-*-${unit}`, { limit, remaining, reset: Math.ceil(resetMs / 1000) }),
  },
  anthropic: {
    cost: inputOnly,
    chargesOutput: true,
    wait: 'seconds',
    headers: (unit, { limit, remaining, resetMs }) =>
      named(`anthropic-ratelimit-${unit}-*`, {
        limit,
        remaining: unit === 'tokens' ? Math.min(limit, Math.round(remaining / 1000) * 1000) : remaining,
        reset: new Date(Math.ceil((Date.now() + resetMs) / 1000) * 1000).toISOString().replace('.000', ''),
      }),
  },
  groq: {
    cost: sum,
    wait: 'seconds',
    // Groq's request headers describe a day. It reports no shorter limit on requests.
    headers: (unit, reading, waitMs) =>
      unit === 'requests' && period(reading.windowMs) !== 'day' ? {} : openaiHeaders(unit, reading, waitMs),
  },
  cerebras: {
    cost: sum,
    headers: (unit, { limit, remaining, resetMs, windowMs }) =>
      named(`x-ratelimit-*-${unit}-${period(windowMs)}`, { limit, remaining, reset: resetMs / 1000 }),
  },
  together: {
    cost: sum,
    headers: (unit, { limit, remaining, windowMs }, waitMs = 0) => ({
      // Together states its limits per second.
      ...named(unit === 'requests' ? 'x-ratelimit-*' : 'x-tokenlimit-*', {
        limit: (limit * 1000) / windowMs,
        remaining,
      }),
      'x-ratelimit-reset': String(Math.ceil(waitMs / 1000)),
    }),
  },
  openrouter: {
    cost: sum,
    // OpenRouter reports requests only, and only on a throttle.
    headers: (unit, { limit, remaining }, waitMs) =>
      unit === 'requests' && waitMs !== undefined
        ? named('x-ratelimit-*', { limit, remaining, reset: Date.now() + waitMs })
        : {},
  },
  mistral: {
    cost: sum,
    headers: (unit, { limit, remaining }) =>
      named(`x-ratelimit-*-${unit === 'requests' ? 'req' : unit}-minute`, { limit, remaining }),
  },
  gemini: { cost: inputOnly, wait: 'seconds', headers: () => ({}) },
  none: { cost: sum, headers: () => ({}) },
};
