// Records what other instrumentation emits for three calls, as fixtures for ingest: node bench/record-foreign-spans.js
// It lives here because these libraries are installed only for the benchmarks.
import { writeFileSync } from 'node:fs';
import { createOpenAI } from '@ai-sdk/openai';
import { LegacyOpenTelemetry, OpenTelemetry } from '@ai-sdk/otel';
import Anthropic from '@anthropic-ai/sdk';
import { OpenAIInstrumentation as OpenInference } from '@arizeai/openinference-instrumentation-openai';
import { metrics } from '@opentelemetry/api';
import { OpenAIInstrumentation as OtelContrib } from '@opentelemetry/instrumentation-openai';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { NodeSDK } from '@opentelemetry/sdk-node';
import { OpenAIInstrumentation as OpenLLMetry } from '@traceloop/instrumentation-openai';
import { generateText } from 'ai';
import OpenAI from 'openai';
import * as openai6 from 'openai6';
import { Simulator } from '../packages/simulator/src/index.ts';

const PROMPT = 'A private prompt about a customer';
const spans = [];
const collector = { onStart() {}, onEnd: (span) => spans.push(span), async forceFlush() {}, async shutdown() {} };
new NodeSDK({
  serviceName: 'foreign',
  spanProcessors: [collector],
  autoDetectResources: false,
  metricReaders: [],
  logRecordProcessors: [],
}).start();

const sim = await Simulator.start();
const options = { baseURL: `${sim.url}/v1`, apiKey: 'fake', maxRetries: 0 };
const messages = [{ role: 'user', content: PROMPT }];
const { create } = OpenAI.Chat.Completions.prototype;
const chat = (Client) => () => new Client(options).chat.completions.create({ model: 'big', messages });
const viaAiSdk = (integration) => () =>
  generateText({
    model: createOpenAI(options).chat('big'),
    prompt: PROMPT,
    maxRetries: 0,
    telemetry: { integrations: [integration] },
  });
function patchedBy(instrumentation) {
  OpenAI.Chat.Completions.prototype.create = create;
  instrumentation.manuallyInstrument(OpenAI);
  return chat(OpenAI);
}

const LIBRARIES = {
  openinference: () => patchedBy(new OpenInference()),
  openllmetry: () => patchedBy(new OpenLLMetry()),
  'otel-contrib': () => {
    const instrumentation = new OtelContrib();
    instrumentation.setMeterProvider(metrics.getMeterProvider());
    instrumentation.getModuleDefinitions()[0].patch(openai6);
    return chat(openai6.OpenAI);
  },
  'ai-sdk': () => viaAiSdk(new OpenTelemetry()),
  'ai-sdk-legacy': () => viaAiSdk(new LegacyOpenTelemetry()),
  'anthropic-sdk': () => () =>
    new Anthropic({ ...options, baseURL: sim.url }).messages.create({ model: 'big', max_tokens: 50, messages }),
};

for (const [name, prepare] of Object.entries(LIBRARIES)) {
  const ask = prepare();
  sim.script({ text: 'A private answer' }, { fail: 'quota_exceeded' }, { fail: 'context_window_exceeded' });
  for (let call = 0; call < 3; call++) await ask().catch(() => {});
  const request = JSON.parse(new TextDecoder().decode(JsonTraceSerializer.serializeRequest(spans.splice(0))));
  // Stack traces name the machine's folders.
  const json = JSON.stringify(request, (_, value) =>
    value?.key === 'exception.stacktrace' ? { ...value, value: { stringValue: '' } } : value,
  );
  writeFileSync(new URL(`../packages/server/src/ingest/foreign/fixtures/${name}.jsonl`, import.meta.url), `${json}\n`);
}
await sim.close();
