import { type Context, type ContextManager, ROOT_CONTEXT } from '@opentelemetry/api';

interface OtelGlobals {
  context?: ContextManager;
  trace?: unknown;
}

/**
 * What the app has registered with OpenTelemetry. Read from the shared slot, because the API package
 * ignores whatever was registered through an older copy of itself.
 */
function otelGlobals(): OtelGlobals {
  return (globalThis as Record<symbol, OtelGlobals | undefined>)[Symbol.for('opentelemetry.js.api.1')] ?? {};
}

export function appHasTracing(): boolean {
  return otelGlobals().trace !== undefined;
}

export function activeContext(): Context {
  return otelGlobals().context?.active() ?? ROOT_CONTEXT;
}

export function withContext<T>(context: Context, run: () => T): T {
  const manager = otelGlobals().context;
  return manager ? manager.with(context, run) : run();
}
