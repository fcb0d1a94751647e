import { setImmediate } from 'node:timers/promises';
import { ResendLedger } from './clients/resend-ledger.ts';
import type { RegisterOptions } from './config/options.ts';
import { resolveSettings, type Settings } from './config/settings.ts';
import { systemClock } from './engine/clock.ts';
import { instrumentAws } from './hosts/aws/instrument-aws.ts';
import { type CallWithRetryOptions, type RetriedFunction, runWithRetry } from './hosts/call-with-retry.ts';
import { EscapeWatch } from './hosts/escape-watch.ts';
import type { Resends } from './hosts/fetch-send.ts';
import { installFetchWrapper, wrappedFetch } from './hosts/fetch-wrapper.ts';
import { interceptFetch } from './hosts/intercept-fetch.ts';
import { unsupportedNode } from './hosts/node-version.ts';
import { processState } from './hosts/process-state.ts';
import type { Agent, Configuration, Registration } from './hosts/registration.ts';
import { Reporter } from './hosts/reporter.ts';
import { Limits } from './limits/limits.ts';
import { Overrides } from './limits/overrides.ts';
import type { Fetch } from './model/request.ts';
import { Refusals } from './routing/refusals.ts';
import { Router } from './routing/router.ts';
import { ConsoleWarnings } from './telemetry/console-warnings.ts';
import { pollOverrides } from './telemetry/poll-overrides.ts';
import { createTelemetry, silentTelemetry } from './telemetry/telemetry.ts';

/** Hot reloading registers again and again. While the server is away, only this many replaced queues are kept. */
const MAX_RETIRED = 8;

/** What the process has learned about its providers. */
function newMemory(): { limits: Limits; refusals: Refusals; overrides: Overrides } {
  return {
    limits: new Limits(systemClock),
    refusals: new Refusals(systemClock),
    overrides: new Overrides(systemClock),
  };
}

function configure(
  settings: Settings,
  { limits, refusals, overrides }: ReturnType<typeof newMemory>,
  reporting: boolean,
): Configuration {
  const warnings = new ConsoleWarnings();
  const reporter = new Reporter(settings, reporting ? createTelemetry(settings, warnings) : silentTelemetry, warnings);
  if (reporting) {
    settings.targets.warnOfMissingCredentials(warnings);
    reporter.exportAtExit();
  }
  const engine = { clock: systemClock, limits, overrides, warnings, rules: settings.rules };
  return { settings, engine, reporter, router: new Router(settings, { refusals, overrides, warnings }, systemClock) };
}

/** The running agent. What it has learned, and the resends that it expects, outlive a change of configuration. */
class RunningAgent implements Registration {
  configuration!: Configuration;
  readonly #memory = newMemory();
  readonly #resends: Resends = new ResendLedger(systemClock);
  /** Of earlier configurations, whose calls may still be running. */
  #retired: Reporter[] = [];
  #escapeWatch: EscapeWatch | undefined;
  #stopPolling: (() => void) | undefined;

  readonly fetch: Fetch = (input, init) => interceptFetch(this.configuration, this.#resends, input, init);

  readonly agent: Agent = {
    fetch: wrappedFetch,
    instrumentAws,
    stats: () => this.configuration.reporter.telemetry.stats(),
    flush: async () => {
      // A call that the app has just aborted needs a turn of the event loop to end.
      await setImmediate();
      for (const { call } of this.#resends.values()) call.closeReport();
      await Promise.all(this.#reporters.map((reporter) => reporter.telemetry.flush()));
    },
    shutdown: async () => {
      if (processState.registration === this) processState.registration = undefined;
      this.#stopWatching();
      this.#memory.overrides.replace([]);
      await setImmediate();
      await Promise.all(this.#reporters.map((reporter) => reporter.shutdown()));
    },
  };

  constructor(settings: Settings) {
    this.#start(settings);
  }

  reconfigure(settings: Settings): void {
    this.#stopWatching();
    const reporters = this.#reporters;
    const isNeeded = (reporter: Reporter, index: number): boolean =>
      reporter.hasOpenCalls || (reporter.telemetry.hasUnsent() && index >= reporters.length - MAX_RETIRED);
    this.#retired = reporters.filter(isNeeded);
    for (const reporter of reporters) if (!this.#retired.includes(reporter)) void reporter.shutdown();
    this.#start(settings);
  }

  get #reporters(): Reporter[] {
    return [...this.#retired, this.configuration.reporter];
  }

  #start(settings: Settings): void {
    this.configuration = configure(settings, this.#memory, settings.forcedMode !== 'off');
    const isOff = (settings.forcedMode ?? settings.mode) === 'off';
    const { warnings, overrides } = this.configuration.engine;
    this.#escapeWatch = isOff ? undefined : new EscapeWatch(warnings);
    this.#stopPolling = settings.overrides && !isOff ? pollOverrides(settings, overrides, warnings) : undefined;
    if (!this.#stopPolling) overrides.replace([]);
  }

  #stopWatching(): void {
    this.#escapeWatch?.stop();
    this.#stopPolling?.();
    this.configuration.reporter.telemetry.stopTracingHttp();
  }
}

/** Switches the agent on. A second call with options replaces the configuration; one without keeps it. */
export function register(options?: RegisterOptions): Agent {
  if (unsupportedNode) {
    new ConsoleWarnings().once('node', unsupportedNode);
    return { ...silentTelemetry, fetch: wrappedFetch, instrumentAws: (client) => client };
  }
  const existing = processState.registration;
  if (existing && options === undefined) return existing.agent;
  const settings = resolveSettings(options ?? {});
  installFetchWrapper();
  existing?.reconfigure(settings);
  processState.registration ??= new RunningAgent(settings);
  return processState.registration.agent;
}

/** For `callWithRetry` in a process with no agent: it retries, and reports nowhere. */
let unregistered: Configuration | undefined;

/** Gives a client that bypasses fetch, such as one on gRPC, the same classification, retries and span. */
export async function callWithRetry<T>(run: RetriedFunction<T>, options: CallWithRetryOptions = {}): Promise<T> {
  if (unsupportedNode) return run({ attempt: 1, signal: options.signal ?? new AbortController().signal });
  if (processState.registration) return runWithRetry(processState.registration.configuration, run, options);
  unregistered ??= configure(resolveSettings({}), newMemory(), false);
  return runWithRetry(unregistered, run, options);
}
