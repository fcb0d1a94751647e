import { AGENT_SCOPE, RESOURCE_ATTRIBUTES } from '@faultscope/core';
import {
  type Attributes,
  INVALID_SPAN_CONTEXT,
  isSpanContextValid,
  type Span,
  type SpanContext,
  SpanKind,
  type SpanStatus,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import type { Settings } from '../config/settings.ts';
import type { Run } from '../model/run.ts';
import type { Warnings } from '../model/warnings.ts';
import { activeContext, withContext } from './app-context.ts';
import { ExportQueue, type ExportStats } from './export-queue.ts';
import { OtlpClient } from './otlp-client.ts';
import type { Delivery } from './send-blocking.ts';
import { newSpanContext, randomHex, recordSpan } from './span-record.ts';
import { traceHttp } from './trace-http.ts';

export interface CallSpan {
  /** What the call's requests take as their parent. */
  asApiSpan(): Span;
  end(attributes: Attributes, status: SpanStatus, endMs: number): void;
}

export interface Telemetry {
  startSpan(name: string, run?: Run): CallSpan;
  /** Runs a request as a child of its call's span, where the two end up in the same place. */
  asParent<T>(span: Pick<CallSpan, 'asApiSpan'> | undefined, run: () => T): T;
  /** Gives an operation's calls and other fetches one trace, in an app that has no tracing of its own. */
  inOneTrace<T>(run: () => T): T;
  flush(): Promise<void>;
  /** Whether spans would be lost if the process were killed now. */
  hasUnsent(): boolean;
  /** Whether the server is not taking spans. An app's own provider does not tell. */
  isFailing(): boolean;
  /** A last flush for a process that has run out of work. */
  flushAtExit(withinMs: number): Promise<void>;
  /** The unsent spans, for `sendBlocking`. An app's own provider cannot give any. */
  lastDelivery(): Delivery | undefined;
  stopTracingHttp(): void;
  shutdown(): Promise<void>;
  stats(): ExportStats;
}

export const silentTelemetry: Telemetry = {
  startSpan: () => ({ asApiSpan: () => trace.wrapSpanContext(INVALID_SPAN_CONTEXT), end: () => {} }),
  asParent: (_span, run) => run(),
  inOneTrace: (run) => run(),
  flush: async () => {},
  hasUnsent: () => false,
  isFailing: () => false,
  flushAtExit: async () => {},
  lastDelivery: () => undefined,
  stopTracingHttp: () => {},
  shutdown: async () => {},
  stats: () => ({ queued: 0, exported: 0, dropped: 0 }),
};

const asParent: Telemetry['asParent'] = (span, run) =>
  span ? withContext(trace.setSpan(activeContext(), span.asApiSpan()), run) : run();

/** The app's active span, if it has one. The run's calls are then in the app's trace, and need an id of their own. */
function appSpanFor(run: Run | undefined): SpanContext | undefined {
  const active = trace.getSpanContext(activeContext());
  if (!active || !isSpanContextValid(active)) return undefined;
  if (run && !run.firstSpan) run.id ??= randomHex(8);
  return active;
}

/** How long an app's provider is taken to hold a span. OpenTelemetry's batch processor exports every 5 s by default. */
const PROVIDER_DELAY_MS = 6000;

function appTelemetry(provider: TracerProvider & { forceFlush?: () => Promise<void> }, warnings: Warnings): Telemetry {
  const tracer = provider.getTracer(AGENT_SCOPE);
  let heldUntil = 0;
  const flush = async (): Promise<void> =>
    provider.forceFlush?.().catch((error: unknown) => warnings.fault('Flushing the tracer provider', error));
  return {
    ...silentTelemetry,
    startSpan(name, run) {
      const isInAppTrace = appSpanFor(run) !== undefined;
      // A provider lets a span join a trace only as a child.
      const first = isInAppTrace ? undefined : run?.firstSpan;
      const context = first ? trace.setSpanContext(activeContext(), first) : activeContext();
      const span = tracer.startSpan(name, { kind: SpanKind.CLIENT }, context);
      if (run && !isInAppTrace) run.firstSpan ??= span.spanContext();
      return {
        asApiSpan: () => span,
        end(attributes, status, endMs) {
          heldUntil = performance.now() + PROVIDER_DELAY_MS;
          span.setAttributes(attributes).setStatus(status).end(endMs);
        },
      };
    },
    asParent,
    flush,
    hasUnsent: () => performance.now() < heldUntil,
    shutdown: flush,
  };
}

function privateTelemetry(settings: Settings, warnings: Warnings): Telemetry {
  const resource = resourceFromAttributes({
    [RESOURCE_ATTRIBUTES.service]: settings.serviceName,
    [RESOURCE_ATTRIBUTES.environment]: settings.environment,
    [RESOURCE_ATTRIBUTES.release]: settings.release,
  });
  const queue = new ExportQueue(new OtlpClient(settings.tracesUrl, settings.token), warnings, settings.maxQueuedSpans);
  const enqueue = queue.onEnd.bind(queue);
  const stopTracingHttp = settings.traceHttp
    ? warnings.guard('Starting traceHttp', () => traceHttp(resource, queue, warnings))
    : undefined;
  return {
    startSpan(name, run) {
      const parent = appSpanFor(run);
      const context = newSpanContext((parent ?? run?.firstSpan)?.traceId);
      if (run && !parent) run.firstSpan ??= context;
      return recordSpan(name, context, parent, resource, enqueue);
    },
    asParent: stopTracingHttp ? asParent : silentTelemetry.asParent,
    inOneTrace(run) {
      if (!stopTracingHttp || trace.getSpan(activeContext())) return run();
      return asParent({ asApiSpan: () => trace.wrapSpanContext(newSpanContext()) }, run);
    },
    flush: () => queue.forceFlush(),
    hasUnsent: () => queue.hasUnsent(),
    isFailing: () => queue.isFailing(),
    flushAtExit: (withinMs) => queue.flushAtExit(withinMs),
    lastDelivery: () => queue.lastDelivery(),
    stopTracingHttp: () => stopTracingHttp?.(),
    shutdown: () => queue.shutdown(),
    stats: () => queue.stats(),
  };
}

export function createTelemetry(settings: Settings, warnings: Warnings): Telemetry {
  return settings.tracerProvider
    ? appTelemetry(settings.tracerProvider, warnings)
    : privateTelemetry(settings, warnings);
}
