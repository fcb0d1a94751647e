import { expect, it } from 'vitest';
import { aCall } from '../../../../store/src/testing/calls.ts';
import { failing, healthy, MINUTE, useAlerts } from '../../testing/alerts.ts';

const { world, engineWith, add, incidents, events } = useAlerts();
const HOUR = 60 * MINUTE;

/** Eleven calls over ten minutes, while what is left falls evenly. */
const drain = (from, to, { windowMs = 24 * HOUR, resetMs = 12 * HOUR } = {}) =>
  add(
    11,
    (index) =>
      aCall({
        rate_limits: [
          { unit: 'requests', limit: 1000, remaining: from + ((to - from) * index) / 10, windowMs, resetMs },
        ],
      }),
    (index) => (10 - index) * MINUTE,
  );

it.each([
  ['under a tenth left', [90, 90], ['opened quota_forecast']],
  ['a slow use', [900, 890], []],
  ['a quick use that the reset comes before', [900, 700, { resetMs: 20 * MINUTE }], []],
  ['a per-minute limit that is spent', [1000, 0, { windowMs: MINUTE, resetMs: 50_000 }], []],
])('of %s', async (_name, use, expected) => {
  await drain(...use);
  await engineWith().after(0);
  expect(events()).toEqual(expected);
});

it('says when an allowance will be gone, and ends when it has reset', async () => {
  const engine = engineWith();
  await drain(900, 700);
  await engine.after(0);
  const [{ summary, runs_out_at, severity }] = await incidents();
  expect([severity, Date.parse(runs_out_at) - world.now]).toEqual(['warning', 35 * MINUTE]);
  expect(summary).toMatch(/^big has 700 of its 1000 requests a day left.*gone in 35 min/);
  world.now += 20 * MINUTE;
  await drain(1000, 1000);
  await engine.after(0);
  expect((await incidents())[0].resolution).toBe('recovered');
});

it('gives way to the incident for the spent quota', async () => {
  const engine = engineWith();
  await drain(100, 0);
  await engine.after(0);
  await add(3, failing('quota_exceeded'));
  await engine.after(1000);
  expect(await incidents()).toMatchObject([
    { rule: 'quota_spike' },
    { rule: 'quota_forecast', resolution: 'explained' },
  ]);
});

it('warns of a budget, over the calls that its filters choose', async () => {
  const budget = (operation) => `${operation}: { amount: "$1,000", per: Day, filters: { operation: ${operation} } }`;
  const more = `prices: { openai/big: { input: 100000, output: 0 } }\nbudgets: { ${budget('dear')}, ${budget('idle')} }`;
  await add(11, healthy({ operation: 'dear' }));
  await engineWith('{}', undefined, more).after(0);
  expect(await incidents()).toMatchObject([
    {
      title: 'dear: Budget running out',
      summary: expect.stringMatching(/^\$1100.00 of this day's \$1000.00 is spent/),
    },
  ]);
});
