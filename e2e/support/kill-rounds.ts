import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { aCallSpan, postSpans } from '../../packages/server/src/testing/otlp.ts';

const RETRIED = { 'llm.retry_count': 1, 'llm.attempts': '[{"category":"rate_limited"},{}]' };

/** Old calls are totalled from the rollups, and new ones from rows. A batch spans two days, and so two parts. */
const aBatch = () =>
  Array.from({ length: 40 }, (_, index) =>
    aCallSpan(RETRIED, { endMs: Date.now() - (index % 2 ? 0 : 27) * 3_600_000 }),
  );

/** Sends batches until the server is gone. The one without an answer is sent again to the next server. */
export function aClient(acknowledged) {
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

const read = async ({ url }, path) => (await fetch(`${url}/api/v1/${path}`)).json();

export async function storedIds(server) {
  const ids = [];
  for (let cursor = ''; cursor !== null; ) {
    const page = await read(server, `calls?range=2d&limit=1000&cursor=${cursor}`);
    ids.push(...page.calls.map(({ span_id }) => span_id));
    cursor = page.next_cursor;
  }
  return ids.sort();
}

/**
 * Kills the server while four clients send, a little later in each round, and checks that every acknowledged call is
 * stored exactly once. `start` gives a running server, and `kill` ends it. Returns the number of calls.
 */
export async function surviveKills({ rounds, start, kill = (server) => server.stop('SIGKILL') }) {
  const acknowledged = [];
  const clients = Array.from({ length: 4 }, () => aClient(acknowledged));
  for (let round = 0; round < rounds; round++) {
    const server = await start();
    const [before, sending] = [acknowledged.length, clients.map((send) => send(server.url))];
    for (let waited = 0; acknowledged.length === before; waited += 10) {
      assert(waited < 20_000, `nothing was acknowledged in round ${round}`);
      await delay(10);
    }
    await delay((round * 37) % 200);
    await kill(server, round);
    await Promise.all(sending);
  }
  const server = await start();
  await Promise.all(clients.map((send) => send(server.url, 1)));

  assert.deepEqual(await storedIds(server), acknowledged.sort());
  const [summary, matrix] = [await read(server, 'summary?range=2d'), await read(server, 'matrix?range=2d')];
  assert.deepEqual(
    [summary.calls, matrix.cells.map(({ count }) => count)],
    [acknowledged.length, [acknowledged.length]],
  );
  await server.stop();
  return acknowledged.length;
}
