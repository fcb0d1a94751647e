// One client through one outage, in a process of its own.
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import OpenAI from 'openai';
import { DEFAULT_TEXT, Simulator } from '../../packages/simulator/src/index.ts';
import { CALLS, CLIENTS, OUTAGES } from './drill-plan.js';
import { quantile, timed } from './measure.js';
import { AGENT } from './processes.js';

const [outageName, clientName, endpoint] = process.argv.slice(2);
const { everyMs, stream, provider } = OUTAGES[outageName];
const { wrap = (run) => run(), policy } = CLIENTS[clientName];
const [first, spare] = await Promise.all([Simulator.start(), Simulator.start()]);

let reportedPartial = 0;
const agent =
  policy &&
  (await import(AGENT)).register({
    endpoint,
    providers: {
      openai: { baseUrl: `${first.url}/v1`, apiKey: 'fake' },
      anthropic: { baseUrl: spare.url, apiKey: 'fake' },
    },
    classes: { chat: ['openai/big', 'anthropic/other'] },
    defaults: policy,
    onCall: ({ outcome }) => outcome === 'partial' && reportedPartial++,
  });
const client = new OpenAI({ baseURL: `${first.url}/v1`, apiKey: 'fake' });

async function ask(index) {
  const answer = await client.chat.completions.create({
    model: 'big',
    stream,
    messages: [{ role: 'user', content: `Question ${index}` }],
  });
  if (!stream) return answer.choices[0].message.content;
  let text = '';
  for await (const chunk of answer) text += chunk.choices[0]?.delta.content ?? '';
  return text;
}

first.always(provider());
const results = await Promise.all(
  Array.from({ length: CALLS }, (_, index) =>
    delay(index * everyMs).then(() => timed(() => wrap(() => ask(index)).catch(() => undefined))),
  ),
);
await agent?.flush();
if (agent) assert.equal(agent.stats().exported, CALLS);

const seconds = (share) =>
  (
    quantile(
      results.map(({ ms }) => ms),
      share,
    ) / 1000
  ).toFixed(2);
const broken = results.filter(({ result }) => result !== undefined && result !== DEFAULT_TEXT).length;
const row = {
  Client: clientName,
  Served: results.filter(({ result }) => result === DEFAULT_TEXT).length,
  Requests: spare.requests.length > 0 ? `${first.requests.length} + ${spare.requests.length}` : first.requests.length,
  'Final answer, median / p95 s': `${seconds(0.5)} / ${seconds(0.95)}`,
  'Broken, with no error': broken > 0 ? `${broken} (${reportedPartial} reported)` : 0,
};
process.send(row, () => process.exit());
