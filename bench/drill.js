// The same traffic through four outages, in real time.
import { CALLS, CLIENTS, OUTAGES } from './lib/drill-plan.js';
import { printTable } from './lib/measure.js';
import { startHelper, startProvider } from './lib/processes.js';

const collector = await startProvider();
for (const outage of Object.keys(OUTAGES)) {
  const runs = Object.keys(CLIENTS).map((client) =>
    startHelper(new URL('lib/drill-run.js', import.meta.url), { args: [outage, client, `${collector.url}/agent`] }),
  );
  printTable(
    `${outage}: ${CALLS} calls`,
    (await Promise.all(runs)).map(({ ask: _, ...row }) => row),
  );
}
process.exit();
