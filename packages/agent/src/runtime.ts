import { setImmediate } from 'node:timers/promises';
import { Circuit, RetryBudget } from '@faultscope/core';
import { BoundedMap } from './call/bounded-map.ts';
import type { Call } from './call/call.ts';
import { providerNamer } from './config/provider-name.ts';
import { resolveSettings, type Settings } from './config/settings.ts';
import { ResendLedger } from './exchange/resend-ledger.ts';
import { type ExitWatch, watchExit } from './hosts/exit.ts';
import { EscapeWatch } from './intercept/escape-watch.ts';
import { underlyingFetch } from './intercept/fetch-wrapper.ts';
import type { FetchInput } from './intercept/llm-request.ts';
import { type CallSpan, createTelemetry, silentTelemetry, type Telemetry } from './telemetry/telemetry.ts';
import { Warnings } from './warnings.ts';

/** Everything that the calls under one configuration share. */
export class Runtime {
  static #unregistered: Runtime | undefined;

  readonly settings: Settings;
  readonly warnings: Warnings = new Warnings();
  readonly telemetry: Telemetry;
  readonly ledger: ResendLedger = new ResendLedger();
  readonly budgets: BoundedMap<RetryBudget> = new BoundedMap(() => new RetryBudget());
  readonly circuits: BoundedMap<Circuit> = new BoundedMap(() => new Circuit());
  /** Translation and routing, loaded only where classes are configured. */
  readonly fallback: Promise<typeof import('./fallback/route.ts')> | undefined;
  readonly providerName: (url: URL) => string;
  readonly #openCalls = new Set<Call>();
  readonly #undecided = new Set<Promise<unknown>>();
  readonly #escapeWatch: EscapeWatch | undefined;
  readonly #exitWatch: ExitWatch | undefined;

  constructor(settings: Settings, reporting: boolean = settings.forcedMode !== 'off') {
    this.settings = settings;
    this.providerName = providerNamer(settings.providers);
    this.telemetry = reporting ? createTelemetry(settings, this.warnings) : silentTelemetry;
    if (!reporting) return;
    settings.targets.warnOfMissingCredentials(this.warnings);
    if (settings.targets.configured)
      this.fallback = this.warnings.guard('Loading fallback', () => import('./fallback/route.ts'));
    if ((settings.forcedMode ?? settings.mode) !== 'off') this.#escapeWatch = new EscapeWatch(this.warnings);
    this.#exitWatch = watchExit({
      telemetry: this.telemetry,
      warnings: this.warnings,
      hasOpenCalls: () => this.#openCalls.size > 0,
      endOpenCalls: () => {
        this.ledger.clear();
        for (const call of this.#openCalls) call.finish();
      },
    });
  }

  /** For `callWithRetry` in a process with no agent: it retries, and reports nowhere. */
  static unregistered(): Runtime {
    Runtime.#unregistered ??= new Runtime(resolveSettings({}), false);
    return Runtime.#unregistered;
  }

  send(span: CallSpan | undefined, input: FetchInput, init: RequestInit | undefined): Promise<Response> {
    return EscapeWatch.covered(() => this.telemetry.asParent(span, () => underlyingFetch(input, init)));
  }

  callStarted(call: Call): void {
    this.#openCalls.add(call);
    this.#exitWatch?.callStarted();
    const { waitUntil } = this.settings;
    if (waitUntil)
      this.warnings.guard('waitUntil', () => waitUntil(call.report.done.then(() => this.telemetry.flush())));
  }

  callEnded(call: Call): void {
    this.#openCalls.delete(call);
    const { onCall } = this.settings;
    if (onCall) this.warnings.guard('onCall', () => onCall(call.report));
  }

  /** An aborted call is over for the app, but its outcome waits on whether the SDK resends. A flush waits with it. */
  holdFlushFor<T>(decision: Promise<T>): Promise<T> {
    this.#undecided.add(decision);
    return decision.finally(() => this.#undecided.delete(decision));
  }

  async flush(): Promise<void> {
    await Promise.all(this.#undecided);
    await setImmediate();
    await this.telemetry.flush();
  }

  /** Stops watching for new work. Calls under way go on, and are still reported. */
  retire(): void {
    this.#escapeWatch?.stop();
    this.telemetry.stopTracingHttp();
  }

  async shutdown(): Promise<void> {
    this.retire();
    await this.#endOpenCalls();
    await this.telemetry.shutdown();
    this.#exitWatch?.stop();
  }

  async #endOpenCalls(): Promise<void> {
    this.ledger.clear();
    if (this.#openCalls.size > 0) await setImmediate();
    for (const call of this.#openCalls) call.finish();
  }
}
