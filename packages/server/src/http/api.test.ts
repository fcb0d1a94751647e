import { queryDecisions, querySpend } from '@faultscope/store';
import { expect, it } from 'vitest';
import { aCall, anAttempt, aRerouted } from '../../../store/src/testing/calls.ts';
import { parseConfig } from '../config/load-config.ts';
import { useServer } from '../testing/server.ts';

const HOUR = 3_600_000;
const server = useServer({
  config: parseConfig(
    'prices: { openai/big: { input: 1, output: 10 }, anthropic/other: { input: 2, output: 20 } }',
    '',
    {},
  ),
});
const add = (...calls) => server.services.store.writer.write({ calls: calls.flat(), httpSpans: [] });
const times = (count, make) => Array.from({ length: count }, make);
const recently = () => ({ from: Date.now() - HOUR, to: Date.now() + 1 });

it('shows drift against its baseline, with cause and consequence', async () => {
  const endMs = Date.now() - 5 * HOUR;
  await add(
    times(9, () => aCall({ endMs })),
    aRerouted('timeout', { endMs }),
    aCall(),
    aCall({ operation: 'steady' }),
  );
  await add(
    times(2, () => aRerouted('quota_exceeded', { latency_ms: 400, downgraded: true })),
    aRerouted('timeout', { latency_ms: 400, error_category: 'malformed_structured_output' }),
  );
  const { flows, operations } = await server.get('drift');
  expect(flows).toMatchObject([
    {
      operation: 'summary',
      requested_model: 'big',
      served_model: 'other',
      count: 3,
      share: 0.75,
      baseline_share: 0.1,
      downgraded: true,
      causes: [
        { category: 'quota_exceeded', count: 2 },
        { category: 'timeout', count: 1 },
      ],
      requested: { latency_ms: 100, cost: expect.closeTo(0.002, 6), malformed_share: 0 },
      served: { latency_ms: 400, cost: expect.closeTo(0.004, 6), malformed_share: 1 / 3 },
    },
  ]);
  expect(operations[1]).toEqual({ operation: 'steady', calls: 1, share: 0, baseline_share: null });
});

it('shows a change in the model that a provider says it served', async () => {
  await add(
    aCall({ response_model: 'big-01', endMs: Date.now() - 3 * HOUR }),
    aCall({ response_model: 'big-02' }),
    aCall({ response_model: 'big-02' }),
    aRerouted('timeout'),
  );
  expect((await server.get('drift')).model_changes).toMatchObject([
    { requested_model: 'big', from_model: 'big-01', to_model: 'big-02', count: 2 },
  ]);
});

it('prices spend, failed attempts apart, and an unknown price as unknown', async () => {
  const wasted = anAttempt({ category: 'stream_interrupted', inputTokens: 1000, outputTokens: 50 });
  const large = {
    provider: 'gemini',
    model: 'gemini-2.5-pro',
    input_tokens_estimated: 100_000,
    output_tokens_received: 0,
  };
  await add(
    aCall({ attempts: [wasted, anAttempt({ inputTokens: 1000, outputTokens: 100 })] }),
    aCall({ provider: 'local', model: 'gpt-4.1' }),
    times(10, () => aCall(large)),
  );
  expect(await querySpend(server.services.store.reader, recently(), server.services.price)).toMatchObject([
    // A million tokens in requests of 100,000 do not reach the tier for long prompts.
    { model: 'gemini-2.5-pro', cost: expect.closeTo(1.25, 6) },
    { model: 'big', cost: expect.closeTo(0.0035, 6), wasted_cost: expect.closeTo(0.0015, 6) },
    { provider: 'local', cost: null },
  ]);
});

it('counts as a pointless retry only what an SDK would have retried', async () => {
  const stopped = (category, status) =>
    aCall({ error_category: category, attempts: [anAttempt({ category, status, decision: 'stop' })] });
  await add(
    stopped('quota_exceeded', 429),
    stopped('quota_exceeded', 400),
    stopped('auth_error', 401),
    stopped('model_overloaded', 503),
  );
  expect(await queryDecisions(server.services.store.reader, recently())).toMatchObject([{ pointless_retries: 1 }]);
});

it('exports calls as CSV that a spreadsheet will not run', async () => {
  await add(
    aCall({ operation: '=cmd|"/c calc"', service: '@SUM(1)', model: 'a,b\nc' }),
    times(1200, () => aCall({ endMs: Date.now() - 1000 })),
  );
  const lines = (await (await fetch(`${server.url}/api/v1/calls.csv`)).text()).trimEnd().split('\r\n');
  expect([lines.length, lines[1]]).toEqual([
    1202,
    expect.stringMatching(/,"'@SUM\(1\)","'=cmd\|""\/c calc""",.*"a,b\nc"/),
  ]);
});
