import { AGENT_SCOPE, RESOURCE_ATTRIBUTES } from '@faultscope/core';
import {
  INVALID_SPAN_CONTEXT,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  TraceFlags,
  type TracerProvider,
  trace,
} from '@opentelemetry/api';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { AlwaysOnSampler, TracerProvider as PrivateProvider, RandomIdGenerator } from '@opentelemetry/sdk-trace';
import type { Settings } from '../config/settings.ts';
import type { Warnings } from '../warnings.ts';
import { activeContext, withContext } from './app-context.ts';
import { ExportQueue, type ExportStats } from './export-queue.ts';
import { OtlpClient } from './otlp-client.ts';
import { traceHttp } from './trace-http.ts';

export interface Telemetry {
  startSpan(name: string): Span;
  /** Runs a request as a child of its call's span, where the two end up in the same place. */
  asParent<T>(span: Span | undefined, run: () => T): T;
  /** Gives an operation's calls and other fetches one trace, in an app that has no tracing of its own. */
  inOneTrace<T>(run: () => T): T;
  flush(): Promise<void>;
  flushAtExit(): Promise<void>;
  stopTracingHttp(): void;
  shutdown(): Promise<void>;
  stats(): ExportStats;
}

export const silentTelemetry: Telemetry = {
  startSpan: () => trace.wrapSpanContext(INVALID_SPAN_CONTEXT),
  asParent: (_span, run) => run(),
  inOneTrace: (run) => run(),
  flush: async () => {},
  flushAtExit: async () => {},
  stopTracingHttp: () => {},
  shutdown: async () => {},
  stats: () => ({ queued: 0, exported: 0, dropped: 0 }),
};

const asParent: Telemetry['asParent'] = (span, run) =>
  span ? withContext(trace.setSpan(activeContext(), span), run) : run();

function appTelemetry(provider: TracerProvider & { forceFlush?: () => Promise<void> }, warnings: Warnings): Telemetry {
  const tracer = provider.getTracer(AGENT_SCOPE);
  const flush = async (): Promise<void> =>
    provider.forceFlush?.().catch((error: unknown) => warnings.fault('Flushing the tracer provider', error));
  return {
    ...silentTelemetry,
    startSpan: (name) => tracer.startSpan(name, { kind: SpanKind.CLIENT }, activeContext()),
    asParent,
    flush,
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
  const tracer = new PrivateProvider({ resource, sampler: new AlwaysOnSampler(), spanProcessors: [queue] }).getTracer(
    AGENT_SCOPE,
  );
  const stopTracingHttp = settings.traceHttp
    ? warnings.guard('Starting traceHttp', () => traceHttp(resource, queue, warnings))
    : undefined;
  const ids = new RandomIdGenerator();
  return {
    startSpan(name) {
      // Only the parent is taken from the app's context, so that neither its sampling nor its suppression applies.
      const parent = trace.getSpan(activeContext());
      return tracer.startSpan(
        name,
        { kind: SpanKind.CLIENT },
        parent ? trace.setSpan(ROOT_CONTEXT, parent) : ROOT_CONTEXT,
      );
    },
    asParent: stopTracingHttp ? asParent : silentTelemetry.asParent,
    inOneTrace(run) {
      if (!stopTracingHttp || trace.getSpan(activeContext())) return run();
      return asParent(
        trace.wrapSpanContext({
          traceId: ids.generateTraceId(),
          spanId: ids.generateSpanId(),
          traceFlags: TraceFlags.SAMPLED,
        }),
        run,
      );
    },
    flush: () => queue.forceFlush(),
    flushAtExit: () => queue.flushAtExit(),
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
