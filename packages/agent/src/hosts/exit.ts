import { clearInterval, clearTimeout, setImmediate, setInterval, setTimeout } from 'node:timers';
import { sendBlocking } from '../telemetry/send-blocking.ts';
import type { Telemetry } from '../telemetry/telemetry.ts';
import { SigtermListener } from './sigterm-listener.ts';

/** One configuration's calls and spans. */
export interface ExitWatchOptions {
  telemetry: Pick<Telemetry, 'hasUnsent' | 'isFailing' | 'flush' | 'flushAtExit' | 'lastDelivery'>;
  /** Whether any call's span has yet to end. */
  hasOpenCalls(): boolean;
  /** Ends the span of every open call before it returns. */
  endOpenCalls(): void;
  warnings: { guard<T>(where: string, run: () => T): T | undefined };
}

export interface ExitWatch {
  /** To be called as each call opens. SIGTERM is listened for only from then until its span is exported or cannot be. */
  callStarted(): void;
  /** To be called once the telemetry has shut down. */
  stop(): void;
}

/** How long the last export may take. The rest of the second that an exit may be held is slack for a busy machine. */
const EXIT_BUDGET_MS = 750;
const IDLE_CHECK_MS = 100;
const EXPORTING = 'Exporting at exit';

/** The process's exit listeners, which serve every configuration so that all share one deadline. */
class ExitHooks {
  readonly #watched = new Set<ExitWatchOptions>();
  readonly #sigterm = new SigtermListener({
    onFatal: () => void this.#dieOfSigterm(),
    beforeKill: () => this.#exportBlocking(),
  });
  #idleCheck: NodeJS.Timeout | undefined;
  #mayHaveSignalPending = false;
  /** Set once a SIGTERM has come that the process is going to die of. */
  #dieAt: number | undefined;

  watch(options: ExitWatchOptions): ExitWatch {
    // First in line, because an exit listener that throws or exits skips those after it.
    if (this.#watched.size === 0) process.prependListener('exit', this.#onExit).on('beforeExit', this.#onBeforeExit);
    this.#watched.add(options);
    return {
      callStarted: () => options.warnings.guard('Listening for SIGTERM', () => this.#listenUntilIdle()),
      stop: () => {
        this.#watched.delete(options);
        if (this.#watched.size === 0) process.off('exit', this.#onExit).off('beforeExit', this.#onBeforeExit);
      },
    };
  }

  /** SIGTERM cannot stop a blocked event loop while it has a listener, so there is none unless spans are at stake. */
  #listenUntilIdle(): void {
    if (this.#dieAt !== undefined) return;
    this.#sigterm.start();
    if (!this.#sigterm.isListening) return;
    this.#mayHaveSignalPending = true;
    this.#idleCheck ??= setInterval(this.#checkIdle, IDLE_CHECK_MS).unref();
  }

  readonly #checkIdle = (): void => {
    if (!this.#sigterm.isListening) {
      clearInterval(this.#idleCheck);
      this.#idleCheck = undefined;
    } else if (this.#isIdle()) this.#sigterm.stopIf(() => this.#isIdle());
  };

  /** Spans that the server is not taking do not count, or its outage would keep the listener for as long as it lasts. */
  #isIdle(): boolean {
    return ![...this.#watched].some(
      (each) => each.hasOpenCalls() || (each.telemetry.hasUnsent() && !each.telemetry.isFailing()),
    );
  }

  /** The app has run out of work. The event loop still runs, so no thread is needed. */
  readonly #onBeforeExit = (): void => {
    for (const each of [...this.#watched]) {
      each.warnings.guard(EXPORTING, () => each.endOpenCalls());
      each.warnings.guard(EXPORTING, () => each.telemetry.flushAtExit(EXIT_BUDGET_MS));
    }
    // A SIGTERM that came during the app's last synchronous work takes one more turn of the loop to be delivered.
    if (this.#mayHaveSignalPending && this.#sigterm.isListening) setImmediate(() => {});
    this.#mayHaveSignalPending = false;
  };

  /** Node emits `exit` for `process.exit()`, an uncaught error and an unhandled rejection alike. */
  readonly #onExit = (): void => {
    this.#exportBlocking();
    // The app got here only because its SIGTERM was held back for a tracer provider.
    if (this.#dieAt !== undefined) process.kill(process.pid, 'SIGTERM');
  };

  async #dieOfSigterm(): Promise<void> {
    this.#dieAt = performance.now() + EXIT_BUDGET_MS;
    this.#exportBlocking();
    // What is still unsent is with an app's own tracer provider, which can export only while the event loop runs.
    const waiting = [...this.#watched].filter((each) => each.telemetry.hasUnsent());
    if (waiting.length > 0) {
      const flushes = waiting.map((each) => each.warnings.guard(EXPORTING, () => each.telemetry.flush()));
      await waitUntil(Promise.allSettled(flushes), this.#dieAt);
      this.#exportBlocking();
    }
    this.#dieAt = undefined;
    process.kill(process.pid, 'SIGTERM');
  }

  #exportBlocking(): void {
    const deadline = this.#dieAt ?? performance.now() + EXIT_BUDGET_MS;
    const watched = [...this.#watched];
    const deliveries = watched.flatMap((each) => {
      each.warnings.guard(EXPORTING, () => each.endOpenCalls());
      return each.warnings.guard(EXPORTING, () => each.telemetry.lastDelivery()) ?? [];
    });
    watched.at(-1)?.warnings.guard(EXPORTING, () => sendBlocking(deliveries, deadline));
  }
}

function waitUntil(work: Promise<unknown>, deadline: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, Math.max(0, deadline - performance.now()));
    void work.then(() => {
      clearTimeout(timer);
      resolve();
    });
  });
}

const KEY: unique symbol = Symbol.for('faultscope.agent.exit.v1');
/** On the global object, so that bundled copies of the agent do not take each other's listeners for the app's. */
const holder = globalThis as { [KEY]?: Pick<ExitHooks, 'watch'> };

/** Exports a configuration's spans when the process ends, whether by itself, by an error, by `exit()` or by SIGTERM. */
export function watchExit(options: ExitWatchOptions): ExitWatch {
  holder[KEY] ??= new ExitHooks();
  return holder[KEY].watch(options);
}
