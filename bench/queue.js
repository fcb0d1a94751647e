// What a long queue costs: calls behind a closed gate, which are then aborted.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { printTable, timed } from './lib/measure.js';
import { AGENT, startProvider } from './lib/processes.js';

const provider = await startProvider();
const { register } = await import(AGENT);
let cancelled = 0;
register({
  endpoint: `${provider.url}/agent`,
  providers: { slow: { baseUrl: `${provider.url}/json`, limits: { requestsPerMinute: 1 } } },
  defaults: { type: 'background_batch_job' },
  onCall: ({ outcome }) => outcome === 'cancelled' && cancelled++,
});
const heap = () => globalThis.gc() ?? process.memoryUsage().heapUsed;

const rows = [];
for (const count of [1000, 10_000, 100_000]) {
  const body = JSON.stringify({ model: `m${count}`, messages: [{ role: 'user', content: 'Hello' }] });
  const post = (signal) => fetch(`${provider.url}/json/v1/chat/completions`, { method: 'POST', body, signal });
  await (await post()).text();
  const controllers = Array.from({ length: count }, () => new AbortController());
  const before = heap();
  const queued = await timed(() =>
    delay(
      0,
      controllers.map(({ signal }) => post(signal).catch(() => {})),
    ),
  );
  const held = heap() - before;
  cancelled = 0;
  const left = await timed(async () => {
    for (const controller of controllers) controller.abort();
    await delay(0, await Promise.all(queued.result));
  });
  assert.equal(cancelled, count);
  rows.push({
    Calls: count,
    'µs to queue one': Math.round((queued.ms * 1000) / count),
    'µs to abort one': Math.round((left.ms * 1000) / count),
    'KB held by one': (held / count / 1024).toFixed(1),
  });
}
printTable('A long queue', rows.slice(1));
process.exit();
