// Acknowledged ingest, beside inserting the same rows straight into the same engine.
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { inventCall } from '../apps/demo/src/history/invent-call.ts';
import { decodeOtlp } from '../packages/server/src/ingest/decode-otlp.ts';
import { TraceRequest } from '../packages/server/src/ingest/otlp-schema.ts';
import { sortSpans } from '../packages/server/src/ingest/sort-spans.ts';
import { aSpan, traceRequest } from '../packages/server/src/testing/otlp.ts';
import { openStore } from '../packages/store/src/open-store.ts';
import { ATTEMPT_COLUMNS, attemptRows } from '../packages/store/src/write/attempt-rows.ts';
import { inParallel, interleave, median, printTable, timed } from './lib/measure.js';
import { scratchFolder, startServer } from './lib/processes.js';

const [BATCH, BATCHES, ROUNDS] = [512, 20, 11];
const server = await startServer(scratchFolder());
const store = await openStore({ dataDir: scratchFolder() });
let acknowledged = 0;

/** With all the attributes that the agent sends. */
function aBatch() {
  const spans = Array.from({ length: BATCH }, () => {
    const { attributes, latencyMs } = inventCall(1);
    const all = {
      ...attributes,
      'llm.operation_type': 'simple_completion',
      'llm.latency_ms': latencyMs,
      'llm.account': 'default',
      'llm.byok': false,
      'llm.request_id': `req_${randomBytes(16).toString('hex')}`,
      'gen_ai.operation.name': 'chat',
      'gen_ai.provider.name': attributes['llm.provider'],
      'gen_ai.request.model': attributes['llm.model'],
      'gen_ai.response.id': `chatcmpl-${randomBytes(14).toString('hex')}`,
      'gen_ai.response.finish_reasons': ['stop'],
      'gen_ai.usage.input_tokens': attributes['llm.input_tokens_estimated'],
      'gen_ai.usage.output_tokens': attributes['llm.output_tokens_received'],
      'server.address': 'provider.example',
      'server.port': 443,
    };
    return aSpan(Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined)), {
      traceId: randomBytes(16),
      spanId: randomBytes(8),
    });
  });
  return TraceRequest.encode(TraceRequest.fromObject(traceRequest(spans))).finish();
}

function straightIn(batches) {
  const context = { now: Date.now(), retentionDays: 30, warnings: new Set() };
  const rows = batches.map((body) => sortSpans(decodeOtlp(body, 'protobuf'), context).calls.flatMap(attemptRows));
  return () => inParallel(1, BATCHES, (index) => store.control.insert('attempts', ATTEMPT_COLUMNS, rows[index]));
}

const overOtlp = (senders) => (batches) => () =>
  inParallel(senders, BATCHES, async (index) => {
    const response = await fetch(`${server.url}/v1/traces`, {
      method: 'POST',
      headers: { 'content-type': 'application/x-protobuf' },
      body: batches[index],
    });
    assert.deepEqual([response.status, await response.text()], [200, '']);
    acknowledged += BATCH;
  });

const VARIANTS = {
  'Straight insert': straightIn,
  'Straight again (control)': straightIn,
  'OTLP, 1 sender': overOtlp(1),
  'OTLP, 4 senders': overOtlp(4),
};
const samples = await interleave(VARIANTS, { rounds: ROUNDS, warmUp: 1 }, async (prepare) => {
  const run = prepare(Array.from({ length: BATCHES }, aBatch));
  return (BATCH * BATCHES * 1000) / (await timed(run)).ms;
});
assert.equal((await (await fetch(`${server.url}/api/v1/summary`)).json()).calls, acknowledged);
printTable(
  `Ingest, batches of ${BATCH}: the server's memory peaked at ${server.peakMb()} MB`,
  Object.entries(samples).map(([Variant, rates]) => ({
    Variant,
    'Calls per second': Math.round(median(rates)),
    '÷ straight': median(rates.map((rate, round) => rate / samples['Straight insert'][round])).toFixed(2),
  })),
);
await Promise.all([server.stop(), store.close()]);
