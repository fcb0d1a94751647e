import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InvokeModelCommand, ListAsyncInvokesCommand } from '@aws-sdk/client-bedrock-runtime';
import { DEFAULT_TEXT } from '@faultscope/simulator';
import { describe, expect, vi } from 'vitest';
import { callWithRetry } from '../../index.ts';
import {
  APP_KEYS,
  bedrock,
  converse,
  FetchHttpHandler,
  NodeHttpHandler,
  plainBedrock,
  textOf,
  verifySignature,
} from '../../testing/aws.ts';
import { CONVERSE } from '../../testing/clients.ts';
import { it, observe, QUICK, useAgent } from '../../testing/harness.ts';
import { processState } from '../process-state.ts';

const run = useAgent(QUICK);
const DOWN = { fail: 'provider_unavailable' };
const ask = async (client, stream, options) => textOf(await converse(client, CONVERSE, stream, options));
const closed = (sim) => vi.waitUntil(() => sim.requests.every((request) => !request.open), 10_000);

describe.each([
  ['HTTP/2', () => undefined],
  ['NodeHttpHandler', () => new NodeHttpHandler()],
  ['FetchHttpHandler', () => new FetchHttpHandler()],
])('over %s', (_name, handler) => {
  const client = (sim, options) => bedrock(sim, { requestHandler: handler(), ...options });

  describe.each([false, true])('streamed: %s', (stream) => {
    it('retries with a valid signature, as one span', async ({ sim }) => {
      sim.script(DOWN, { fail: 'network_error' }, { interrupt: 'cut' });
      const { value, reports } = await observe({}, () => ask(client(sim, { maxAttempts: 1 }), stream));
      expect([value, run.spansOf(sim).length]).toEqual([DEFAULT_TEXT, 1]);
      expect(reports).toMatchObject([{ outcome: 'rescued', retryCount: 3, outputTokensReceived: 14 }]);
      expect(sim.requests.map((request) => verifySignature(request, APP_KEYS.secretAccessKey))).toEqual(
        Array(4).fill('AKIDAPP/us-east-1/bedrock'),
      );
    });

    it("gives the SDK's own exception for a spent quota, after one request", async ({ sim }) => {
      sim.always({ fail: 'quota_exceeded' });
      const { error, reports } = await observe({}, () => ask(client(sim, { maxAttempts: 2 }), stream));
      expect([error.name, error.$metadata.httpStatusCode, sim.requests.length]).toEqual([
        'ThrottlingException',
        429,
        1,
      ]);
      expect(reports).toMatchObject([{ errorCategory: 'quota_exceeded' }]);
    });

    it('ends on an abort, and closes the request', async ({ sim }) => {
      const controller = new AbortController();
      sim.always(() => {
        controller.abort();
        return { hang: true };
      });
      const { error, reports } = await observe({}, () => ask(client(sim), stream, { abortSignal: controller.signal }));
      expect([error.name, sim.requests.length]).toEqual(['AbortError', 1]);
      expect(reports).toMatchObject([{ outcome: 'cancelled' }]);
      await closed(sim);
    });
  });

  it('spends one request on a spent quota inside a stream', async ({ sim }) => {
    sim.always({ fail: 'quota_exceeded', inside200: true });
    const { error, reports } = await observe({}, () => ask(client(sim, { maxAttempts: 2 }), true));
    expect([error.name, sim.requests.length, reports.length]).toEqual(['ThrottlingException', 1, 1]);
  });

  it.for([
    [{ ...DOWN, inside200: true }, 'provider_unavailable'],
    [{ interrupt: 'cut' }, 'stream_interrupted'],
  ])('throws, and sends no more, on %j after content', async ([reply, errorCategory], { sim }) => {
    sim.always({ ...reply, afterChunks: 2 });
    const { error, reports } = await observe({}, () => ask(client(sim), true));
    expect([error instanceof Error, sim.requests.length]).toEqual([true, 1]);
    expect(reports).toMatchObject([{ outcome: 'partial', errorCategory }]);
  });
});

it("retries after the handler's own timeout", async ({ sim }) => {
  sim.script({ hang: true });
  const { value, report } = await observe({}, () => ask(bedrock(sim, { requestHandler: { requestTimeout: 1000 } })));
  expect([value, report.attempts[0].category]).toEqual([DEFAULT_TEXT, 'timeout']);
});

it('retries InvokeModel, and reads its answer', async ({ sim }) => {
  const answer = { type: 'message', content: [{ type: 'text', text: 'Hi' }], usage: { output_tokens: 2 } };
  const network = [Response.json({ message: 'Down' }, { status: 503 }), Response.json(answer)];
  const spy = vi.spyOn(processState, 'underlyingFetch').mockImplementation(async () => network.shift());
  const command = new InvokeModelCommand({ modelId: 'a.b:0', body: JSON.stringify({ messages: [] }) });
  const client = bedrock(sim, { requestHandler: new FetchHttpHandler(), maxAttempts: 1 });
  const { value, reports } = await observe({}, () => client.send(command));
  spy.mockRestore();
  expect(JSON.parse(value.body.transformToString())).toEqual(answer);
  expect(reports).toMatchObject([{ model: 'a.b:0', outcome: 'rescued', outputTokensReceived: 2 }]);
});

it('passes other commands through', async ({ sim }) => {
  const { error, reports } = await observe({}, () => bedrock(sim).send(new ListAsyncInvokesCommand({})));
  expect([error.$metadata.httpStatusCode, reports]).toEqual([404, []]);
});

it('instruments a client once, and refuses what is not a client', async ({ sim }) => {
  await ask(run.agent.instrumentAws(bedrock(sim)));
  expect(run.spansOf(sim).length).toBe(1);
  expect(() => run.agent.instrumentAws({})).toThrow(/takes a client of the AWS SDK/);
});

describe.each([plainBedrock, bedrock])('callWithRetry around a stream of %o', (create) => {
  async function call(sim) {
    const client = create(sim, { maxAttempts: 1 });
    const retrying = {
      send: (command) => callWithRetry(({ signal }) => client.send(command, { abortSignal: signal }), { model: 'm' }),
    };
    return observe({}, () => ask(retrying, true));
  }

  it('retries an exception before the content, and counts the tokens', async ({ sim }) => {
    sim.script({ ...DOWN, inside200: true });
    const { value, reports } = await call(sim);
    expect(value).toBe(DEFAULT_TEXT);
    expect(reports).toMatchObject([{ outcome: 'rescued', retryCount: 1, outputTokensReceived: 14 }]);
  });

  it.for([
    [{ ...DOWN, inside200: true }, 'provider_unavailable'],
    [{ interrupt: 'cut' }, 'stream_interrupted'],
    [{ interrupt: 'close' }, 'stream_interrupted'],
  ])('reports %j after content as partial', async ([reply, errorCategory], { sim }) => {
    sim.always({ ...reply, afterChunks: 2 });
    const { reports } = await call(sim);
    expect([reports, sim.requests.length]).toMatchObject([[{ outcome: 'partial', errorCategory }], 1]);
  });
});

it('lets the process exit, and leaves a client working after shutdown()', async ({ sim }) => {
  sim.script(DOWN, {}, DOWN);
  const app = `
    import { register } from '${new URL('../../index.ts', import.meta.url)}';
    import { converse, plainBedrock } from '${new URL('../../testing/aws.ts', import.meta.url)}';
    const agent = register({ endpoint: '${sim.url}' });
    const client = agent.instrumentAws(plainBedrock({ url: '${sim.url}' }, { maxAttempts: 1 }));
    const ask = () => converse(client, ${JSON.stringify(CONVERSE)}, true).then((a) => a.stopReason, (e) => e.name);
    console.log(await ask());
    await agent.shutdown();
    console.log(await ask(), await ask());`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', app], {
    timeout: 50_000,
  });
  expect(stdout).toBe('end_turn\nServiceUnavailableException end_turn\n');
});
