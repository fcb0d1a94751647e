// CPU added to a call, with export on, beside the peers on their default settings.
// The agent's warning about calls that bypass it is expected: those are the other variants.
import assert from 'node:assert/strict';
import { OpenAIInstrumentation as OpenInference } from '@arizeai/openinference-instrumentation-openai';
import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { OpenAIInstrumentation as OpenLLMetry } from '@traceloop/instrumentation-openai';
import OpenAI from 'openai';
import { leastWrapper } from './lib/least-wrapper.js';
import { addedOnAverage, cpuMicros, inParallel, interleave, mean, printTable } from './lib/measure.js';
import { AGENT, startPortkey, startProvider } from './lib/processes.js';
import { TOOL_LOOP } from './lib/tool-loop.js';

const QUESTION = {
  messages: [
    { role: 'system', content: 'You answer questions about orders. '.repeat(10) },
    { role: 'user', content: 'My order has not arrived. '.repeat(25) },
  ],
};
const WORKLOADS = {
  json: { title: 'JSON call', path: 'json', calls: 400, workers: 4, warmUp: 25, rounds: 80 },
  stream: { title: '200-chunk stream', path: 'stream', calls: 100, workers: 4, warmUp: 15, rounds: 60 },
  paced: { title: 'The same, a chunk every ms', path: 'paced', calls: 20, workers: 10, warmUp: 5, rounds: 40 },
  tools: { title: '100 KB tool loop', path: 'json', calls: 100, workers: 4, warmUp: 10, rounds: 60, body: TOOL_LOOP },
};

const provider = await startProvider();
const portkey = await startPortkey();
// For its context manager, which the peers need.
new NodeSDK({ spanProcessors: [], metricReaders: [], logRecordProcessors: [], autoDetectResources: false }).start();

const bareFetch = fetch;
const completions = OpenAI.Chat.Completions.prototype;
const bareCreate = completions.create;
const agent = (await import(AGENT)).register({
  endpoint: `${provider.url}/Faultscope`,
  // No call fails, so the fallback is never asked. The agent still checks that requests could move to it.
  providers: {
    local: { api: 'openai-chat', baseUrl: provider.url, apiKey: 'fake' },
    anthropic: { baseUrl: `${provider.url}/unused`, apiKey: 'fake' },
  },
  classes: { large: ['local/gpt-4.1', 'anthropic/claude-sonnet-4-6'] },
});

function peer(name, instrumentation) {
  const exporter = new OTLPTraceExporter({ url: `${provider.url}/${name}/v1/traces` });
  const tracers = new TracerProvider({ spanProcessors: [new BatchSpanProcessor({ exporter })] });
  instrumentation.setTracerProvider(tracers);
  instrumentation.manuallyInstrument(OpenAI);
  const { create } = completions;
  completions.create = bareCreate;
  return { create, flush: () => tracers.forceFlush().then(() => exporter.forceFlush()) };
}

const VARIANTS = {
  bare: {},
  'bare again (control)': {},
  'Only parsing and relaying': { fetch: leastWrapper(bareFetch) },
  Faultscope: { fetch: agent.fetch, flush: agent.flush },
  OpenInference: peer('OpenInference', new OpenInference()),
  OpenLLMetry: peer('OpenLLMetry', new OpenLLMetry()),
};
const made = {};

async function cpuPerCall(
  { path, calls, workers, body = QUESTION },
  { create = bareCreate, fetch = bareFetch, flush, gateway },
  name,
) {
  const baseURL = `${provider.url}/${path}/v1`;
  const viaGateway = gateway && {
    baseURL: `${gateway.url}/v1`,
    defaultHeaders: { 'x-portkey-provider': 'openai', 'x-portkey-custom-host': baseURL },
  };
  const client = new OpenAI({ baseURL, apiKey: 'fake', fetch, ...viaGateway });
  const stream = path !== 'json';
  const gatewayBefore = (await gateway?.ask())?.micros ?? 0;
  const before = cpuMicros();
  await inParallel(workers, calls, async () => {
    const answer = await create.call(client.chat.completions, { model: 'gpt-4.1', ...body, stream });
    let text = stream ? '' : answer.choices[0].message.content;
    if (stream) for await (const chunk of answer) text += chunk.choices[0]?.delta.content ?? '';
    assert(text.length > 900);
  });
  await flush?.();
  const used = cpuMicros() - before;
  if (flush) made[name] = (made[name] ?? 0) + calls;
  return (used + ((await gateway?.ask())?.micros ?? 0) - gatewayBefore) / calls;
}

for (const name of process.env.WORKLOADS?.split(',') ?? Object.keys(WORKLOADS)) {
  const workload = WORKLOADS[name];
  const variants = name === 'json' ? { ...VARIANTS, 'Portkey gateway': { gateway: portkey } } : VARIANTS;
  const { bare, ...others } = await interleave(variants, workload, (...variant) => cpuPerCall(workload, ...variant));
  const ours = addedOnAverage(others.Faultscope, bare).value;
  printTable(
    `${workload.title}: the bare SDK takes ${Math.round(mean(bare))} µs of CPU`,
    Object.entries(others).map(([Variant, samples]) => ({
      Variant,
      'Added µs (95% interval)': addedOnAverage(samples, bare).text,
      'Faultscope ÷ this': /^(bare|Fault)/.test(Variant) ? '' : (ours / addedOnAverage(samples, bare).value).toFixed(2),
    })),
  );
}
assert.deepEqual(await provider.ask(), made, 'every variant must export one span per call');
process.exit();
