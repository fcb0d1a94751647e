import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createHttp2Server } from 'node:http2';
import { connect } from 'node:net';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { Simulator } from '../packages/simulator/src/index.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { recipe } from './support/docs.ts';
import { APP_FOLDER, askSource, eventually, run, serve } from './support/processes.ts';

const dataDir = useFolder();
const cwd = mkdtempSync(join(APP_FOLDER, '.test-app-'));
let [server, sim, apps] = [{}, {}, 0];

beforeAll(async () => {
  [server, sim] = await Promise.all([serve(dataDir), Simulator.start()]);
});
afterAll(async () => {
  rmSync(cwd, { recursive: true });
  await Promise.all([server.stop(), sim.close()]);
});

/** Runs `command` among `files`, and returns what it printed and the calls that the server has from it. */
async function runFiles(files, { command = 'node app.js', env } = {}) {
  for (const [name, source] of Object.entries(files)) writeFileSync(join(cwd, name), source);
  const from = new Date().toISOString();
  const settings = {
    FAULTSCOPE_ENDPOINT: server.url,
    OTEL_SERVICE_NAME: `app-${apps++}`,
    OPENAI_BASE_URL: `${sim.url}/v1`,
    OPENAI_API_KEY: 'fake-key-1',
  };
  const output = await run('bash', ['-c', command], { cwd, env: { ...settings, ...env } });
  return { ...output, from, calls: (await server.get(`calls?from=${from}`)).calls };
}

async function listen(listener) {
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close());
  return `127.0.0.1:${listener.address().port}`;
}

const RESCUED = [{ source: 'agent', outcome: 'rescued', retry_count: 1 }];

it.each([
  ['ES modules', 'app.js'],
  ['CommonJS', 'app.cjs'],
  ['A script that calls process.exit', 'app.js'],
  ['LangChain', 'app.js'],
  ['Through your own tracer provider', 'app.js'],
])('%s', async (heading, file) => {
  sim.script({ fail: 'model_overloaded' });
  expect(await runFiles({ [file]: recipe(heading) }, { command: `node ${file}` })).toMatchObject({
    stderr: '',
    calls: RESCUED,
  });
});

it('No change to the code', async () => {
  sim.script({ fail: 'model_overloaded' });
  const app = `import OpenAI from 'openai'; await ${askSource(sim.url)};`;
  expect(await runFiles({ 'app.js': app }, { command: recipe('No change to the code') })).toMatchObject({
    stderr: '',
    calls: RESCUED,
  });
});

it.each(['Behind a proxy', 'For the whole process', 'With a fetch of your own'])('%s', async (heading) => {
  const { host, port } = new URL(sim.url);
  const destinations = new Set();
  let sent = '';
  // Whatever it is asked for, this proxy connects only to the simulator.
  const proxy = createServer().on('connect', (request, client) => {
    destinations.add(request.url);
    const provider = connect(Number(port), '127.0.0.1');
    for (const socket of [client, provider]) socket.on('error', () => {});
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.on('close', () => provider.destroy());
    client.on('data', (bytes) => {
      sent += bytes;
    });
    client.pipe(provider).pipe(client);
  });
  const env = { PROXY_URL: `http://${await listen(proxy)}` };
  sim.script({ fail: 'model_overloaded' });
  expect(await runFiles({ 'app.js': recipe(heading) }, { env })).toMatchObject({ stderr: '', calls: RESCUED });
  expect([[...destinations], sent.match(/POST \/v1\/chat/g).length]).toEqual([[host], 2]);
});

it('Testing your policy', async () => {
  const files = { 'policy.test.js': recipe('Testing your policy') };
  const { stdout } = await runFiles(files, { command: 'node --test --test-reporter=tap policy.test.js' });
  expect(stdout).toContain('# pass 2\n# fail 0');
});

it('Serverless', async () => {
  sim.script({ fail: 'model_overloaded' }, { chunkDelayMs: 20 });
  const files = {
    'handler.js': recipe('Serverless'),
    'platform.js': 'export const pending = []; export const waitUntil = (promise) => pending.push(promise);',
    'app.js': `import { POST } from './handler.js'; import { pending } from './platform.js';
      const response = await POST(new Request('http://app', { method: 'POST', body: 'Hello' }));
      await response.text();
      await Promise.all(pending);
      process.exit();`,
  };
  expect(await runFiles(files)).toMatchObject({ stderr: '', calls: [{ ...RESCUED[0], streaming: true }] });
});

it('AWS Bedrock', async () => {
  const replies = [
    [429, { 'x-amzn-errortype': 'ThrottlingException' }, { message: 'Too many requests, please wait.' }],
    [
      200,
      {},
      {
        output: { message: { role: 'assistant', content: [{ text: 'Hi' }] } },
        stopReason: 'end_turn',
        usage: { inputTokens: 3, outputTokens: 2, totalTokens: 5 },
      },
    ],
  ];
  const bedrock = await listen(
    createHttp2Server((request, response) => {
      const [status, headers, body] = replies.shift();
      request
        .resume()
        .on('end', () =>
          response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body)),
        );
    }),
  );
  const env = {
    AWS_ENDPOINT_URL: `http://${bedrock}`,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'fake',
    AWS_SECRET_ACCESS_KEY: 'fake',
    AWS_PROFILE: undefined,
    AWS_EC2_METADATA_DISABLED: 'true',
  };
  expect((await runFiles({ 'app.js': recipe('AWS Bedrock') }, { env })).calls).toMatchObject([
    {
      ...RESCUED[0],
      provider: bedrock,
      model: 'amazon.nova-lite-v1:0',
      output_tokens_received: 2,
      attempts: [{ category: 'rate_limited', status: 429 }, {}],
    },
  ]);
});

it.each(['before', 'after'])('keeps the spans of Sentry, started %s the agent', async (order) => {
  let envelopes = '';
  const sentry = await listen(
    createServer(async (request, response) => {
      const body = await buffer(request);
      envelopes += request.headers['content-encoding'] === 'gzip' ? gunzipSync(body) : body;
      response.end('{}');
    }),
  );
  const source = recipe('Beside your own OpenTelemetry or Sentry');
  const app = order === 'before' ? source : source.replace(/(Sentry\.init.*\n)(register.*\n)/, '$2$1');
  sim.script({ fail: 'model_overloaded' });
  const { stderr, calls } = await runFiles({ 'app.js': app }, { env: { SENTRY_DSN: `http://key@${sentry}/1` } });
  expect({ stderr, calls }).toMatchObject({ stderr: '', calls: RESCUED });
  expect(envelopes).toMatch(/"(name|transaction)":"answer"/);
  expect(envelopes).toContain('/v1/chat/completions');
  expect(envelopes).not.toContain('/v1/traces');
});

const OWN_SDK = `new NodeSDK({ spanProcessors: [processor], autoDetectResources: false, metricReaders: [], logRecordProcessors: [] }).start();`;

it.each(['before', 'after'])("keeps the spans of the app's own OTel SDK, started %s the agent", async (order) => {
  const app = `import { register } from '@faultscope/agent';
    import { trace } from '@opentelemetry/api';
    import { NodeSDK } from '@opentelemetry/sdk-node';
    import OpenAI from 'openai';
    const processor = { onStart() {}, onEnd: (span) => console.log(span.name, span.spanContext().spanId) };
    ${order === 'before' ? `${OWN_SDK} register();` : `register(); ${OWN_SDK}`}
    await trace.getTracer('app').startActiveSpan('request', (span) => ${askSource(sim.url)}.finally(() => span.end()));`;
  const { stdout, stderr, calls } = await runFiles({ 'app.js': app });
  expect([stderr, calls.length, stdout]).toEqual(['', 1, `request ${calls[0].parent_span_id}\n`]);
});

it('counts a call once when the AI SDK or the Anthropic SDK traces it too', async () => {
  const app = `import { register } from '@faultscope/agent';
    import { createOpenAI } from '@ai-sdk/openai';
    import { OpenTelemetry } from '@ai-sdk/otel';
    import Anthropic from '@anthropic-ai/sdk';
    import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-proto';
    import { NodeSDK } from '@opentelemetry/sdk-node';
    import { BatchSpanProcessor } from '@opentelemetry/sdk-trace';
    import { generateText, registerTelemetry } from 'ai';
    const processor = new BatchSpanProcessor({ exporter: new OTLPTraceExporter() });
    ${OWN_SDK}
    registerTelemetry(new OpenTelemetry());
    if (process.env.WITH_AGENT) register({ serviceName: 'named-otherwise' });
    await generateText({ model: createOpenAI().chat('big'), prompt: 'Hello', maxRetries: Number(process.env.WITH_AGENT ?? 0) }).catch(() => {});
    await new Anthropic({ baseURL: '${sim.url}', apiKey: 'fake' }).messages.create({ model: 'other', max_tokens: 9, messages: [{ role: 'user', content: 'Hello' }] });
    await processor.forceFlush();`;
  const command = `${recipe('Other languages').replace('http://localhost:4318', server.url)}node app.js`;
  for (const [WITH_AGENT, source] of [
    [undefined, 'observed'],
    ['2', 'agent'],
  ]) {
    sim.script({ fail: 'quota_exceeded' });
    const { from } = await runFiles({ 'app.js': app }, { command, env: { WITH_AGENT } });
    // An exit waits under a second for the server, which may still be replacing the other span with the agent's.
    await eventually(async () =>
      expect((await server.get(`calls?from=${from}`)).calls).toMatchObject([
        { source, model: 'other', outcome: 'ok' },
        { source, model: 'big', error_category: 'quota_exceeded' },
      ]),
    );
  }
});

it.each(['before', 'after'])("works under Hono's server, which replaces Response, when loaded %s it", async (order) => {
  const load = `(await import('@faultscope/agent')).register();`;
  const app = `import { once } from 'node:events'; import { serve } from '@hono/node-server'; import OpenAI from 'openai';
    const body = { model: 'big', messages: [{ role: 'user', content: 'Hello' }] };
    const routes = {
      '/json': () => new OpenAI().chat.completions.create(body).asResponse(),
      '/stream': () => new OpenAI().chat.completions.create({ ...body, stream: true }).asResponse(),
      '/fetch': () => fetch('${sim.url}/v1/chat/completions', { method: 'POST', body: JSON.stringify({ ...body, stream: true }) }),
      '/error': () => new OpenAI().chat.completions.create(body).catch((error) => new Response(error.code)),
    };
    ${order === 'before' ? load : ''}
    const server = serve({ fetch: (request) => routes[new URL(request.url).pathname](), port: 0, hostname: '127.0.0.1' });
    await once(server, 'listening');
    ${order === 'after' ? load : ''}
    for (const path in routes) console.log(/simulated|insufficient_quota/.exec(await (await fetch('http://127.0.0.1:' + server.address().port + path)).text())?.[0]);
    server.close();`;
  sim.script({}, {}, {}, { fail: 'quota_exceeded' });
  expect(await runFiles({ 'app.js': app })).toMatchObject({
    stderr: '',
    stdout: 'simulated\nsimulated\nsimulated\ninsufficient_quota\n',
  });
});
