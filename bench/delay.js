// Time that the agent puts in an app's way: before a large prompt leaves, before the first token, and on other fetches.
import assert from 'node:assert/strict';
import OpenAI from 'openai';
import { added, interleave, median, printTable, timed } from './lib/measure.js';
import { AGENT, startProvider } from './lib/processes.js';

const provider = await startProvider();
const bareFetch = fetch;
const { register } = await import(AGENT);
const agent = register({ endpoint: `${provider.url}/agent` });
const clientOf = (path, fetch) => new OpenAI({ baseURL: `${provider.url}/${path}/v1`, apiKey: 'fake', fetch });
let llmCalls = 0;

const TURN = 'The customer wrote: "my order has not arrived".\nWe replied that it left the warehouse today. '.repeat(
  27,
);
const LONG_CHAT = Array.from({ length: 400 }, (_, turn) => ({ role: turn % 2 ? 'assistant' : 'user', content: TURN }));

async function untilPromptArrives(fetch) {
  const client = clientOf('json', fetch);
  const start = process.hrtime.bigint();
  const { response } = await client.chat.completions.create({ model: 'gpt-4.1', messages: LONG_CHAT }).withResponse();
  llmCalls += fetch === agent.fetch;
  return Number(BigInt(response.headers.get('x-arrived-at')) - start) / 1e6;
}

async function untilFirstToken(fetch) {
  const client = clientOf('paced', fetch);
  const start = performance.now();
  llmCalls += fetch === agent.fetch;
  let ms;
  for await (const chunk of await client.chat.completions.create({
    model: 'gpt-4.1',
    messages: LONG_CHAT.slice(0, 1),
    stream: true,
  }))
    if (chunk.choices[0]?.delta.content) ms ??= performance.now() - start;
  return ms;
}

async function otherPost(fetch) {
  return (
    await timed(async () => (await fetch(`${provider.url}/json/orders/search`, { method: 'POST', body: '{}' })).text())
  ).ms;
}

const MEASURES = [
  ['Until a 1 MB prompt reaches the provider', untilPromptArrives, 500],
  ['Until the first token', untilFirstToken, 80],
  ['A POST that is not an LLM call', otherPost, 5000],
];

const rows = [];
for (const [Measure, measure, rounds] of MEASURES) {
  const plan = { rounds, warmUp: rounds / 10 };
  const { bare, control, ours } = await interleave(
    { bare: bareFetch, control: bareFetch, ours: agent.fetch },
    plan,
    measure,
  );
  rows.push({
    Measure,
    'Bare, ms': median(bare).toFixed(3),
    'Control adds': added(control, bare, 3).text,
    'Faultscope adds': added(ours, bare, 3).text,
  });
}
printTable('Delay', rows);
await agent.flush();
assert.deepEqual(await provider.ask(), { agent: llmCalls });
process.exit();
