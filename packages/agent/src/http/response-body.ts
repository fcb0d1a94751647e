import type { Clock, Timer } from '../model/clock.ts';
import type { UpstreamBody } from './upstream-body.ts';

/** How far the stream reads ahead of the app. It lets a short answer finish, and end its span, even if nobody reads it. */
const READ_AHEAD_BYTES = 64 * 1024;
const READER_GONE_MS = 30_000;

export interface BodyEvents {
  cancelled(reason: unknown): void;
  /** Closed, errored or cancelled. */
  ended(): void;
  /** The app has left a full buffer unread for a long time. The stream stays readable. */
  unread(): void;
}

interface Source {
  upstream: UpstreamBody;
  /** Writes what the chunk calls for, and says whether to read on. */
  onChunk(chunk: Uint8Array): boolean;
  done: PromiseWithResolvers<void>;
}

/** The body that the app reads while the answer is still arriving. The app's reads drive the reads from the provider. */
export class ResponseBody {
  readonly stream: ReadableStream<Uint8Array>;
  readonly #clock: Clock;
  readonly #events: BodyEvents;
  #controller!: ReadableByteStreamController;
  #open = true;
  #source: Source | undefined;
  /** Set while a pull waits for a source, as it does between two attempts. */
  #wake: (() => void) | undefined;
  #onceDrained: (() => void) | undefined;
  #unread: Timer | undefined;

  constructor(clock: Clock, events: BodyEvents) {
    this.#clock = clock;
    this.#events = events;
    this.stream = new ReadableStream(
      {
        type: 'bytes',
        start: (controller) => {
          this.#controller = controller;
        },
        pull: () => this.#pull(),
        cancel: (reason) => {
          this.#shut();
          events.cancelled(reason);
        },
      },
      { highWaterMark: READ_AHEAD_BYTES },
    );
  }

  write(chunk: Uint8Array): void {
    // A byte stream takes over the buffer that it is given, and the chunk's may be shared.
    if (this.#open && chunk.byteLength > 0) this.#controller.enqueue(new Uint8Array(chunk));
  }

  /** Reads `upstream` at the app's pace, until it ends, `onChunk` returns false or the app leaves. */
  async readFrom(upstream: UpstreamBody, onChunk: Source['onChunk']): Promise<void> {
    if (!this.#open || upstream.ended) return;
    this.#source = { upstream, onChunk, done: Promise.withResolvers() };
    this.#wake?.();
    return this.#source.done.promise;
  }

  /** Until the app has read what is queued, its abort can still end the stream. */
  close(): void {
    this.#endOnceDrained(() => {
      this.#shut();
      this.#controller.close();
      this.#controller.byobRequest?.respond(0);
    });
  }

  /** Erroring a stream drops what is queued, so the app first gets to read what did arrive. */
  fail(error: unknown): void {
    this.#endOnceDrained(() => this.abort(error));
  }

  abort(error: unknown): void {
    if (!this.#open) return;
    this.#shut();
    this.#controller.error(error);
  }

  /** One pull goes on while there is room, as a chunk may write nothing and the stream would then not ask again. */
  async #pull(): Promise<void> {
    this.#unread?.cancel();
    while (this.#open && !this.#onceDrained) {
      const source = this.#source;
      if ((this.#controller.desiredSize ?? 0) <= 0) {
        this.#unread = this.#clock.after(READER_GONE_MS, this.#events.unread, 'background');
        return;
      }
      if (source) this.#take(source, await source.upstream.read());
      else
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
    }
    this.#endIfDrained();
  }

  #take(source: Source, chunk: Uint8Array | undefined): void {
    try {
      if (chunk && this.#open && source.onChunk(chunk)) return;
      source.done.resolve();
    } catch (error) {
      source.done.reject(error);
    }
    this.#source = undefined;
  }

  #endOnceDrained(end: () => void): void {
    this.#onceDrained ??= end;
    this.#unread?.cancel();
    this.#wake?.();
    this.#endIfDrained();
  }

  #endIfDrained(): void {
    if (this.#open && this.#controller.desiredSize === READ_AHEAD_BYTES) this.#onceDrained?.();
  }

  #shut(): void {
    this.#open = false;
    this.#unread?.cancel();
    this.#wake?.();
    this.#source?.done.resolve();
    this.#events.ended();
  }
}
