/** How far we read ahead of the app. It lets a short answer finish, and end its span, even if nobody reads it. */
const READ_AHEAD_BYTES = 64 * 1024;

/** The body that the app reads while the answer is still arriving. */
export class Outlet {
  readonly stream: ReadableStream<Uint8Array>;
  #controller!: ReadableByteStreamController;
  #askAgain: (() => void) | undefined;
  #open = true;
  #resume: (() => void) | undefined;
  #onceDrained: (() => void) | undefined;
  readonly #onEnd: () => void;

  constructor(onCancel: (reason: unknown) => void, onEnd: () => void) {
    this.#onEnd = onEnd;
    this.stream = new ReadableStream(
      {
        type: 'bytes',
        start: (controller) => {
          this.#controller = controller;
        },
        pull: () => this.#onPull(),
        cancel: (reason) => {
          this.#shut();
          onCancel(reason);
        },
      },
      { highWaterMark: READ_AHEAD_BYTES },
    );
  }

  write(chunk: Uint8Array): void {
    // A byte stream takes over the buffer that it is given, and the chunk's may be shared.
    if (this.#open && chunk.byteLength > 0) this.#controller.enqueue(new Uint8Array(chunk));
  }

  /** Undefined while there is room; else resolves when the app has read some or is gone. */
  room(): Promise<void> | undefined {
    if (!this.#open || (this.#controller.desiredSize ?? 0) > 0) return undefined;
    this.#askAgain?.();
    return new Promise((resolve) => {
      this.#resume = resolve;
    });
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

  #endOnceDrained(end: () => void): void {
    this.#onceDrained ??= end;
    this.#askAgain?.();
    this.#onPull();
  }

  /** A stream asks no more until this resolves, which spares a round of promises per chunk while nobody waits on it. */
  #onPull(): Promise<void> | undefined {
    if (this.#open && this.#controller.desiredSize === READ_AHEAD_BYTES) this.#onceDrained?.();
    this.#resume?.();
    this.#resume = undefined;
    if (this.#onceDrained) return undefined;
    return new Promise((resolve) => {
      this.#askAgain = resolve;
    });
  }

  #shut(): void {
    this.#open = false;
    this.#onEnd();
    this.#resume?.();
  }
}
