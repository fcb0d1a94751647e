import type { Settings } from '../config/settings.ts';
import type { Call } from '../engine/call.ts';
import type { ReportSink } from '../engine/recorder.ts';
import type { FetchInput } from '../model/request.ts';
import type { Warnings } from '../model/warnings.ts';
import { endCallSpan } from '../telemetry/call-span.ts';
import type { CallSpan, Telemetry } from '../telemetry/telemetry.ts';
import { EscapeWatch } from './escape-watch.ts';
import { type ExitWatch, watchExit } from './exit.ts';
import { underlyingFetch } from './fetch-wrapper.ts';
import { listCall, type Scope } from './scope.ts';

type ReportedCall = Pick<Call<unknown>, 'spec' | 'closeReport'>;
type ReportSettings = Pick<Settings, 'onCall' | 'waitUntil' | 'errorMessages'>;

/** Takes each call's report to its span, its operations and the app's callbacks, and sees that none is left open. */
export class Reporter {
  readonly telemetry: Telemetry;
  readonly #settings: ReportSettings;
  readonly #warnings: Warnings;
  readonly #open = new Map<ReportedCall, CallSpan>();
  #exitWatch: ExitWatch | undefined;

  constructor(settings: ReportSettings, telemetry: Telemetry, warnings: Warnings) {
    this.telemetry = telemetry;
    this.#settings = settings;
    this.#warnings = warnings;
  }

  get hasOpenCalls(): boolean {
    return this.#open.size > 0;
  }

  exportAtExit(): void {
    this.#exitWatch = watchExit({
      telemetry: this.telemetry,
      warnings: this.#warnings,
      hasOpenCalls: () => this.hasOpenCalls,
      endOpenCalls: () => this.#closeReports(),
    });
  }

  sinkFor(call: ReportedCall, scope: Scope | undefined): ReportSink {
    const { onCall, waitUntil, errorMessages = true } = this.#settings;
    const span = this.telemetry.startSpan(`${call.spec.operation} ${call.spec.target.model}`, scope?.run);
    return {
      errorMessages,
      opened: (report) => {
        listCall(scope, report);
        this.#open.set(call, span);
        this.#exitWatch?.callStarted();
        if (waitUntil)
          this.#warnings.guard('waitUntil', () => waitUntil(report.done.then(() => this.telemetry.flush())));
      },
      closed: (finished) => {
        this.#open.delete(call);
        this.#warnings.guard('Reporting a call', () => endCallSpan(span, finished, scope?.run));
        if (onCall) this.#warnings.guard('onCall', () => onCall(finished.report));
      },
    };
  }

  /** Sends a request to the network, as a child of its call's span if it has one. */
  send(call: ReportedCall | undefined, input: FetchInput, init: RequestInit | undefined): Promise<Response> {
    const span = call && this.#open.get(call);
    return EscapeWatch.covered(() => this.telemetry.asParent(span, () => underlyingFetch(input, init)));
  }

  async shutdown(): Promise<void> {
    this.#closeReports();
    await this.telemetry.shutdown();
    this.#exitWatch?.stop();
  }

  #closeReports(): void {
    for (const call of this.#open.keys()) call.closeReport();
  }
}
