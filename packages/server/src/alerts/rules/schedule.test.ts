import { expect, it } from 'vitest';
import { parseConfig } from '../../config/load-config.ts';
import { Schedule } from './schedule.ts';

const { rules } = parseConfig('', '', {});

/** How often each rule is measured in a minute of rounds with new calls of every sort, if it reads so many each time. */
function timesMeasured(total) {
  const schedule = new Schedule();
  const finding = { ofWindow: [{ model: '', total }], incidentsDueAt: [] };
  const [, ...later] = Array.from({ length: 31 }, (_, round) => {
    const moment = { now: round * 2000, marks: () => String(round) };
    const due = rules.filter((rule) => schedule.isDue(rule, moment));
    for (const rule of due) schedule.noteMeasured(rule, '', finding, moment);
    return due;
  });
  return Object.fromEntries(
    [...Map.groupBy(later.flat(), ({ name }) => name)].map(([name, { length }]) => [name, length]),
  );
}

it('reads all calls less often on a busy server, and looks for spikes as often as ever', () => {
  expect(timesMeasured(1000)).toMatchObject({
    quota_spike: 30,
    failure_rate: 30,
    quota_forecast: 30,
    service_silent: 2,
  });
  expect(timesMeasured(100_000)).toMatchObject({
    quota_spike: 30,
    failure_rate: 6,
    users_failing: 6,
    quota_forecast: 2,
  });
});

it.for([
  [10, false, false, 30],
  [500, false, false, 6],
  [500, true, false, 6],
  [500, true, true, 30],
])('with %i groups (late spans: %s, new calls: %s), measures a rule %i times a minute', (row) => {
  const [groups, isMoving, hasNewCalls, expected] = row;
  const [schedule, rule] = [new Schedule(), rules.find(({ name }) => name === 'quota_spike')];
  let measured = 0;
  for (let now = 0; now <= 60_000; now += 2000) {
    const moment = { now, marks: () => String(hasNewCalls && now) };
    if (!schedule.isDue(rule, moment)) continue;
    const aboutToLoseACall = { model: '', count: 5, total: 5, oldestMs: now - rule.windowMs };
    const finding = { ofWindow: Array(groups).fill(aboutToLoseACall), isMoving, incidentsDueAt: [] };
    schedule.noteMeasured(rule, '', finding, moment);
    if (now > 0) measured++;
  }
  expect(measured).toBe(expected);
});
