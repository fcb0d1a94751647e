// Exactly-once ingest through `kill -9`, on the embedded engine and on a ClickHouse server.
import { surviveKills } from '../e2e/support/kill-rounds.ts';
import { startClickHouse } from '../packages/store/src/testing/clickhouse-server.ts';
import { printTable } from './lib/measure.js';
import { scratchFolder, startServer } from './lib/processes.js';

const rounds = Number(process.env.ROUNDS ?? 200);

const dataDir = scratchFolder();
const embedded = await surviveKills({ rounds, start: () => startServer(dataDir) });

const clickhouse = await startClickHouse(scratchFolder());
const url = await clickhouse.createDatabase('faultscope');
const remote = await surviveKills({
  rounds,
  start: () => startServer(dataDir, ['--clickhouse-url', url]),
  // In every other round ClickHouse dies first, in the middle of an insert.
  async kill(server, round) {
    if (round % 2) await clickhouse.stop();
    await server.stop('SIGKILL');
    if (round % 2) await clickhouse.start();
  },
});
await clickhouse.stop();

printTable(`${rounds} rounds of kill -9: every acknowledged call is stored exactly once`, [
  { Engine: 'Embedded', Calls: embedded },
  { Engine: 'ClickHouse server', Calls: remote },
]);
