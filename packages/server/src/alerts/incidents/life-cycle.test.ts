import { expect, it } from 'vitest';
import { nextPhase } from './life-cycle.ts';

const FAILING = { is: 'failing' };
const quiet = (since) => ({ is: 'no_data', since });
const ended = (as) => ({ is: 'ended', as });

it.each([
  [FAILING, 'failing', {}, FAILING],
  [FAILING, 'healthy', {}, ended('recovered')],
  [FAILING, 'explained', {}, ended('explained')],
  [FAILING, 'no_data', {}, quiet(100_000)],
  [quiet(96_000), 'no_data', {}, quiet(96_000)],
  [quiet(95_000), 'no_data', {}, ended('traffic_stopped')],
  [quiet(95_000), 'failing', {}, FAILING],
  [quiet(95_000), 'healthy', {}, ended('recovered')],
  [quiet(50_000), 'no_data', { watchingSince: 50_000 }, quiet(50_000)],
  [quiet(10_000), 'no_data', { watchingSince: 99_000 }, quiet(10_000)],
  [quiet(40_000), 'no_data', { watchingSince: 40_000 }, ended('traffic_stopped')],
  [FAILING, 'healthy', { overriddenUntil: 200_000 }, quiet(100_000)],
  [quiet(1), 'no_data', { overriddenUntil: 96_000 }, quiet(1)],
  [quiet(1), 'healthy', { overriddenUntil: 95_000 }, ended('recovered')],
  [ended('recovered'), 'failing', {}, ended('recovered')],
])('%j on %s, %j', (phase, evidence, times, next) => {
  expect(nextPhase(phase, evidence, { now: 100_000, windowMs: 5000, watchingSince: 0, ...times })).toEqual(next);
});
