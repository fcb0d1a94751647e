import { expect, it } from 'vitest';
import { parseConfig } from '../../config/load-config.ts';
import { Schedule } from './schedule.ts';

const { rules } = parseConfig('', '', {});

/** How often each rule is measured in a minute of rounds, after a first one that read so many calls. */
function timesMeasured(total) {
  const schedule = new Schedule();
  for (const rule of schedule.due(rules, 0)) schedule.noteRead(rule, [{ model: '', total }]);
  const due = Array.from({ length: 30 }, (_, round) => schedule.due(rules, (round + 1) * 2000)).flat();
  return Object.fromEntries([...Map.groupBy(due, ({ name }) => name)].map(([name, { length }]) => [name, length]));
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
