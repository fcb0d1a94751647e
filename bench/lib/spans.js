import { randomBytes } from 'node:crypto';
import { inventRun } from '../../apps/demo/src/history/invent-call.ts';
import { TraceRequest } from '../../packages/server/src/ingest/otlp-schema.ts';
import { aSpan, traceRequest } from '../../packages/server/src/testing/otlp.ts';

/** An OTLP protobuf body of calls, with all the attributes that the agent sends. */
export function aBatch(size, { resource, endMs } = {}) {
  const spans = Array.from({ length: size }, () => {
    const [{ attributes, latencyMs }] = inventRun(1);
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
      endMs,
      traceId: randomBytes(16),
      spanId: randomBytes(8),
    });
  });
  return TraceRequest.encode(TraceRequest.fromObject(traceRequest(spans, resource))).finish();
}
