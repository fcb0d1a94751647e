import { afterEach, expect, it, vi } from 'vitest';
import { formatRange } from './format-time.ts';

afterEach(() => void vi.unstubAllEnvs());

it.each([
  ['2026-06-02T03:00Z', '2026-06-02T05:00Z', 'Jun 1, 23:00 – Jun 2, 01:00 EDT'],
  ['2026-06-02T03:00Z', undefined, 'Jun 1, 23:00 EDT – now'],
  ['2026-06-02T03:00:05Z', '2026-06-02T03:00:20Z', 'Jun 1, 23:00:05 – Jun 1, 23:00:20 EDT'],
  ['2025-12-31T17:00Z', '2026-06-01T16:00Z', 'Dec 31, 2025, 12:00 EST – Jun 1, 2026, 12:00 EDT'],
])('labels %s to %s', (from, to, label) => {
  vi.stubEnv('TZ', 'America/New_York');
  expect(formatRange(Date.parse(from), to && Date.parse(to), Date.UTC(2026, 6))).toBe(label);
});
