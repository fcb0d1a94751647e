import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { eventually, serve } from './support/processes.ts';

const folder = useFolder();
const RETRIED = { 'llm.retry_count': 1, 'llm.attempts': '[{"category":"rate_limited"},{}]' };

/** Old calls are totalled from the rollups, and new ones from rows. A batch spans two days, and so two parts. */
const aBatch = () =>
  Array.from({ length: 40 }, (_, index) =>
    aCallSpan(RETRIED, { endMs: Date.now() - (index % 2 ? 0 : 27) * 3_600_000 }),
  );

/** Sends batches until the server is gone. The one without an answer is sent again to the next server. */
function aClient(acknowledged) {
  let batch = aBatch();
  return async (url, most = 100) => {
    for (let sent = 0; sent < most; sent++) {
      const response = await postSpans(url, batch).catch(() => undefined);
      if (!response?.ok) return;
      acknowledged.push(...batch.map(({ spanId }) => spanId));
      batch = aBatch();
    }
  };
}

async function storedIds(server) {
  const ids = [];
  for (let cursor = ''; cursor !== null; ) {
    const page = await server.get(`calls?range=2d&limit=1000&cursor=${cursor}`);
    ids.push(...page.calls.map(({ span_id }) => span_id));
    cursor = page.next_cursor;
  }
  return ids.sort();
}

async function restart(dataDir) {
  const server = await serve(dataDir);
  onTestFinished(() => server.stop());
  return server;
}

it('keeps every acknowledged call exactly once through 20 rounds of kill -9', { timeout: 300_000 }, async () => {
  const [dataDir, acknowledged] = [join(folder, 'killed'), []];
  const clients = Array.from({ length: 4 }, () => aClient(acknowledged));
  for (let round = 0; round < 20; round++) {
    const server = await restart(dataDir);
    const [before, sending] = [acknowledged.length, clients.map((send) => send(server.url))];
    await eventually(() => expect(acknowledged.length).toBeGreaterThan(before));
    await delay(round * 7);
    await server.stop('SIGKILL');
    await Promise.all(sending);
  }
  const server = await restart(dataDir);
  await Promise.all(clients.map((send) => send(server.url, 1)));

  expect(await storedIds(server)).toEqual(acknowledged.sort());
  expect((await server.get('summary?range=2d')).calls).toBe(acknowledged.length);
  expect((await server.get('matrix?range=2d')).cells).toMatchObject([{ count: acknowledged.length }]);
});

it('drains on SIGTERM: what it stored it also acknowledged', async () => {
  const [dataDir, acknowledged] = [join(folder, 'drained'), []];
  const server = await restart(dataDir);
  const sending = Array.from({ length: 4 }, () => aClient(acknowledged)(server.url, 1000));
  await eventually(() => expect(acknowledged.length).toBeGreaterThan(0));
  expect(await server.stop()).toBe(0);
  await Promise.all(sending);
  expect(await storedIds(await restart(dataDir))).toEqual(acknowledged.sort());
});
