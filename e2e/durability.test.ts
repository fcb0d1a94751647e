import { expect, it } from 'vitest';
import { aClient, storedIds, surviveKills } from './support/kill-rounds.ts';
import { eventually } from './support/processes.ts';
import { useCommand } from './support/servers.ts';

const { serveForTest } = useCommand();

// `scripts/bench kill` runs 200 rounds.
it('keeps every acknowledged call exactly once through rounds of kill -9', { timeout: 120_000 }, async () => {
  expect(await surviveKills({ rounds: 4, start: () => serveForTest('killed') })).toBeGreaterThan(0);
});

it('drains on SIGTERM: what it stored it also acknowledged', async () => {
  const acknowledged = [];
  const server = await serveForTest('drained');
  const sending = Array.from({ length: 4 }, () => aClient(acknowledged)(server.url, 1000));
  await eventually(() => expect(acknowledged.length).toBeGreaterThan(0));
  expect(await server.stop()).toBe(0);
  await Promise.all(sending);
  expect(await storedIds(await serveForTest('drained'))).toEqual(acknowledged.sort());
});
