import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { Simulator } from '../simulator.ts';
import { applyFlags } from './apply-flags.ts';
import { simulatorCommand } from './command.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

function simulate(line) {
  const command = simulatorCommand('test')
    .exitOverride()
    .configureOutput({ writeErr() {} });
  command.parseOptions(line.split(' '));
  const sim = new Simulator();
  const body = JSON.stringify({ model: 'm', messages: [{ role: 'user', content: 'Hello' }] });
  return {
    scenario: applyFlags(sim, command.opts()),
    chat: () => sim.fetch(`${sim.url}/v1/chat/completions`, { method: 'POST', body }),
  };
}

it.each([
  ['--port 0', 'flaky'],
  ['--requests 5', 'healthy'],
  ['--outage 1s', 'healthy'],
  ['--requests 5 --scenario slow', 'slow'],
])('with %s plays %s', (line, scenario) => {
  expect(simulate(line).scenario).toBe(scenario);
});

it.each([
  ['--requests 600 --start-requests 0', { 'retry-after-ms': '100' }],
  ['--requests 20/s --start-requests 0', { 'retry-after-ms': '50' }],
  ['--requests 5/10s --start-requests 0 --algorithm fixed-window', { 'retry-after': '10' }],
  ['--tokens 900 --start-tokens 0 --no-retry-after', { 'retry-after': null, 'x-ratelimit-limit-tokens': '900' }],
  ['--requests 1 --start-requests 0 --headers mistral', { 'retry-after': null }],
  ['--requests 1 --start-requests 0 --headers mistral --retry-after', { 'retry-after': '60' }],
])('throttles with %s', async (line, expected) => {
  const { status, headers } = await simulate(line).chat();
  expect(status).toBe(429);
  for (const [name, value] of Object.entries(expected)) expect(headers.get(name)).toBe(value);
});

it('holds a place for as long as an answer takes', async () => {
  const { chat } = simulate('--concurrency 1 --delay 200ms');
  const both = Promise.all([chat(), chat()]);
  await vi.advanceTimersByTimeAsync(200);
  expect((await both).map(({ status }) => status)).toEqual([200, 429]);
});

it('plans an outage', async () => {
  const { chat } = simulate('--outage 1.5s --outage-after 1m --outage-fail timeout');
  const statuses = [];
  for (const step of [0, 60_000, 1500]) {
    vi.advanceTimersByTime(step);
    statuses.push((await chat()).status);
  }
  expect(statuses).toEqual([200, 504, 200]);
});

it.each([
  ['--port 70000', 'from 0 to 65535'],
  ['--requests 0', 'a limit above 0'],
  ['--tokens 5/week', 'such as 600'],
  ['--concurrency 1.5', 'a whole number of at least 1'],
  ['--outage 15', 'with its unit'],
  ['--outage 0s', 'Invalid outage'],
  ['--delay 2h', 'Invalid --delay'],
  ['--requests 5 --headers acme', 'Allowed choices'],
  ['--requests 5 --start-requests 6', '--start-requests must not exceed'],
  ['--outage-after 1s', '--outage-after needs --outage.'],
  ['--algorithm bucket', '--algorithm needs --requests or --tokens.'],
])('refuses %s', (line, cause) => {
  expect(() => simulate(line)).toThrow(cause);
});
