import { randomFillSync } from 'node:crypto';
import { AGENT_SCOPE } from '@faultscope/core';
import {
  type Attributes,
  type HrTime,
  type SpanContext,
  SpanKind,
  type SpanStatus,
  TraceFlags,
  trace,
} from '@opentelemetry/api';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import type { CallSpan } from './telemetry.ts';

const SCOPE = { name: AGENT_SCOPE };
const NONE: never[] = [];
const randomPool = Buffer.alloc(24 * 256);
let poolUsed = randomPool.length;

export function randomHex(bytes: number): string {
  if (poolUsed + bytes > randomPool.length) {
    randomFillSync(randomPool);
    poolUsed = 0;
  }
  poolUsed += bytes;
  return randomPool.toString('hex', poolUsed - bytes, poolUsed);
}

/** Always sampled, whatever the parent's sampler decided. */
export function newSpanContext(traceId: string = randomHex(16)): SpanContext {
  return { traceId, spanId: randomHex(8), traceFlags: TraceFlags.SAMPLED };
}

const hrTime = (epochMs: number): HrTime => [Math.floor(epochMs / 1000), Math.floor((epochMs % 1000) * 1e6)];

/** A call's span as the OTLP serializer reads it. The trace SDK's own would check and copy each attribute again. */
export function recordSpan(
  name: string,
  context: SpanContext,
  parentSpanContext: SpanContext | undefined,
  resource: ReadableSpan['resource'],
  onEnd: (span: ReadableSpan) => void,
): CallSpan {
  const startMs = Date.now();
  const spanContext = (): SpanContext => context;
  return {
    asApiSpan: () => trace.wrapSpanContext(context),
    end(attributes: Attributes, status: SpanStatus, endMs: number) {
      const durationMs = Math.max(0, endMs - startMs);
      onEnd({
        name,
        kind: SpanKind.CLIENT,
        spanContext,
        parentSpanContext,
        startTime: hrTime(startMs),
        endTime: hrTime(startMs + durationMs),
        duration: hrTime(durationMs),
        ended: true,
        status,
        attributes,
        resource,
        instrumentationScope: SCOPE,
        links: NONE,
        events: NONE,
        droppedAttributesCount: 0,
        droppedEventsCount: 0,
        droppedLinksCount: 0,
      });
    },
  };
}
