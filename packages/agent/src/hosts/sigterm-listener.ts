import { constants } from 'node:os';
import { setImmediate } from 'node:timers';

export interface SigtermHandlers {
  /** SIGTERM came and nobody else listens, so it would have killed the process. */
  onFatal(): void;
  /** Another listener is about to kill the process with a signal. Only synchronous work can still be done. */
  beforeKill(): void;
}

/** The longest turn of the event loop after which the listener may be removed. */
const SHORT_TURN_MS = 2;
/** Signals that end a process which has no listener for them, and that exit handlers send to their own process. */
const FATAL_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGKILL'] as const;

/** Workers get no signals. PID 1 ignores a SIGTERM that it does not listen for, so it loses nothing to one. */
const canBeKilled = (): boolean => process.getBuiltinModule('node:worker_threads').isMainThread && process.pid !== 1;

/**
 * A SIGTERM listener that other listeners do not see. signal-exit and its like end the process only when theirs is the
 * only listener, so this one runs first and removes itself until they have run.
 */
export class SigtermListener {
  readonly #handlers: SigtermHandlers;
  #isListening = false;
  #watchesKill = false;

  constructor(handlers: SigtermHandlers) {
    this.#handlers = handlers;
  }

  get isListening(): boolean {
    return this.#isListening;
  }

  start(): void {
    if (this.#isListening || !canBeKilled()) return;
    this.#isListening = true;
    process.prependListener('SIGTERM', this.#onSignal);
    process.on('newListener', this.#onNewListener);
  }

  /**
   * Stops soon, if `isIdle` still holds then. Node forgets a signal that it has caught but not yet delivered when the
   * last listener goes. So this waits for one turn of the event loop, which delivers it, and leaves the listener in
   * place if that turn was long enough for another signal to have come.
   */
  stopIf(isIdle: () => boolean): void {
    setImmediate(() => {
      const turnStartedAt = performance.now();
      setImmediate(() => {
        if (performance.now() - turnStartedAt < SHORT_TURN_MS && isIdle()) this.#stop();
      });
    });
  }

  #stop(): void {
    this.#isListening = false;
    process.off('SIGTERM', this.#onSignal).off('newListener', this.#onNewListener);
  }

  /** Stays first. A `once` listener that ran earlier would be gone by our turn, and the signal would look unhandled. */
  readonly #onNewListener = (event: string | symbol): void => {
    if (event !== 'SIGTERM') return;
    queueMicrotask(() => {
      if (!this.#isListening || process.listeners('SIGTERM').indexOf(this.#onSignal) <= 0) return;
      this.#stop();
      this.start();
    });
  };

  readonly #onSignal = (signal?: string): void => {
    // An app's own process.emit('SIGTERM') names no signal, and kills nothing.
    if (signal === undefined && process.listenerCount('SIGTERM') === 1) return;
    this.#stop();
    if (process.listenerCount('SIGTERM') === 0) {
      this.#handlers.onFatal();
      return;
    }
    this.#watchKill();
    process.nextTick(() => this.start());
  };

  /**
   * Another listener may drain the app's calls, or send the signal again to die of it, which raises no `exit` event.
   * Only its call to `process.kill` tells which.
   */
  #watchKill(): void {
    if (this.#watchesKill) return;
    this.#watchesKill = true;
    const kill = process.kill.bind(process);
    process.kill = (pid, signal) => {
      if (pid === process.pid && this.#isFatal(signal)) {
        this.#stop();
        this.#handlers.beforeKill();
      }
      return kill(pid, signal);
    };
  }

  #isFatal(signal: string | number = 'SIGTERM'): boolean {
    const name = FATAL_SIGNALS.find((each) => each === signal || constants.signals[each] === signal);
    return name !== undefined && process.listeners(name).every((listener) => listener === this.#onSignal);
  }
}
