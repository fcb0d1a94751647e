import type { Clock, Timer } from '../model/clock.ts';

const MAX_HELD_BYTES = 64 * 1024;
const MAX_HELD_MS = 30_000;
/** Until then a keep-alive waits its turn behind held events, so that a prompt stream keeps its exact order. */
const KEEP_ALIVES_OVERTAKE_AFTER_MS = 500;

const AFTER_EACH_FRAME = /(?<=\r\n\r\n|\n\n|\r\r)/;
const KEEP_ALIVE = /^[\r\n]*(?::[^\r\n]*(?:[\r\n]+:[^\r\n]*)*|event: ?ping[\r\n]+data:[^\r\n]*)(?:\r\n\r\n|\n\n|\r\r)$/;

/** Holds back a stream's opening events, so that a failure before the first content can be retried unseen. */
export class OpeningHold {
  released = false;
  readonly #clock: Clock;
  readonly #write: (bytes: Uint8Array) => void;
  /** One character per byte, so that what goes out is exactly what came in. */
  #held = '';
  #overtaking = false;
  #timer: Timer | undefined;

  constructor(clock: Clock, write: (bytes: Uint8Array) => void) {
    this.#clock = clock;
    this.#write = write;
  }

  add(chunk: Uint8Array): void {
    if (this.released) {
      this.#write(chunk);
      return;
    }
    this.#held += Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength).toString('latin1');
    this.#timer ??= this.#clock.after(KEEP_ALIVES_OVERTAKE_AFTER_MS, () => this.#letKeepAlivesOvertake());
    if (this.#held.length > MAX_HELD_BYTES) this.release();
    else this.#passKeepAlives();
  }

  release(): void {
    this.stop();
    this.released = true;
    this.#send(this.#held);
    this.#held = '';
  }

  /** Keeps what is held, for the app to get only if no other attempt follows. */
  stop(): void {
    this.#timer?.cancel();
  }

  #letKeepAlivesOvertake(): void {
    this.#overtaking = true;
    this.#passKeepAlives();
    this.#timer = this.#clock.after(MAX_HELD_MS - KEEP_ALIVES_OVERTAKE_AFTER_MS, () => this.release());
  }

  #passKeepAlives(): void {
    if (!this.#overtaking && !/^[\r\n]*(:|event: ?ping)/.test(this.#held)) return;
    let kept = '';
    for (const frame of this.#held.split(AFTER_EACH_FRAME)) {
      if ((this.#overtaking || kept === '') && KEEP_ALIVE.test(frame)) this.#send(frame);
      else kept += frame;
    }
    this.#held = kept;
  }

  #send(text: string): void {
    if (text) this.#write(Buffer.from(text, 'latin1'));
  }
}
