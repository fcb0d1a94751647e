// The heap after a full collection, as calls add up. Every call has a key and a user of its own, and one in ten is a stream.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import { inParallel, printTable } from './lib/measure.js';
import { AGENT, startProvider } from './lib/processes.js';

const provider = await startProvider();
const { register, withOperation } = await import(AGENT);
const agent = register({ endpoint: `${provider.url}/agent` });

async function call(index) {
  const stream = index % 10 === 0;
  const body = JSON.stringify({ model: 'gpt-4.1', stream, messages: [{ role: 'user', content: `Question ${index}` }] });
  const headers = { authorization: `Bearer fake-${Math.random()}` };
  await (
    await fetch(`${provider.url}/${stream ? 'stream' : 'json'}/v1/chat/completions`, { method: 'POST', headers, body })
  ).text();
}

const row = {};
let made = 0;
for (const total of [20_000, 100_000, 200_000]) {
  await inParallel(16, total - made, (index) => withOperation({ name: 'chat', user: made + index }, () => call(index)));
  made = total;
  await agent.flush();
  // Finalizers run between collections.
  for (let pass = 0; pass < 3; pass++) await delay(700).then(() => globalThis.gc());
  row[`After ${total.toLocaleString('en-US')} calls`] = `${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)} MB`;
}
printTable('Heap', [row]);
assert.deepEqual(await provider.ask(), { agent: made });
process.exit();
