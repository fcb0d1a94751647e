import type { RegisterOptions } from './config/options.ts';
import { resolveSettings } from './config/settings.ts';
import { installFetchWrapper, wrappedFetch } from './intercept/fetch-wrapper.ts';
import { interceptFetch } from './intercept/intercept-fetch.ts';
import type { Fetch } from './intercept/llm-request.ts';
import { processState } from './process-state.ts';
import { Runtime } from './runtime.ts';
import type { ExportStats } from './telemetry/export-queue.ts';

export interface Agent {
  /** Exports the spans of finished calls. Never rejects, and gives up on a server that does not answer. */
  flush(): Promise<void>;
  /** Flushes and switches the agent off. Calls under way go on, but are reported as cancelled. */
  shutdown(): Promise<void>;
  /** For a client that does not use the global fetch. */
  fetch: typeof globalThis.fetch;
  stats(): ExportStats;
}

export interface Registration {
  agent: Agent;
  runtime: Runtime;
  /** Earlier configurations, whose calls may still be running. */
  retired: Runtime[];
  fetch: Fetch;
}

function createRegistration(runtime: Runtime): Registration {
  const runtimes = (): Runtime[] => [...registration.retired, registration.runtime];
  const registration: Registration = {
    runtime,
    retired: [],
    fetch: (input, init) => interceptFetch(registration.runtime, input, init),
    agent: {
      fetch: wrappedFetch,
      stats: () => registration.runtime.telemetry.stats(),
      async flush() {
        await Promise.all(runtimes().map((each) => each.flush()));
      },
      async shutdown() {
        if (processState.registration === registration) processState.registration = undefined;
        await Promise.all(runtimes().map((each) => each.shutdown()));
      },
    },
  };
  return registration;
}

/** Switches the agent on. A second call with options replaces the configuration; one without keeps it. */
export function register(options?: RegisterOptions): Agent {
  const existing = processState.registration;
  if (existing && options === undefined) return existing.agent;
  const settings = resolveSettings(options ?? {});
  installFetchWrapper();
  if (!existing) {
    processState.registration = createRegistration(new Runtime(settings));
    return processState.registration.agent;
  }
  existing.runtime.retire();
  // Hot reloading registers again and again; only the configuration just replaced can still have calls.
  for (const stale of existing.retired.splice(0, Number.POSITIVE_INFINITY, existing.runtime)) void stale.shutdown();
  existing.runtime = new Runtime(settings);
  return existing.agent;
}
