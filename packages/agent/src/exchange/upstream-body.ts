import type { Caller } from './caller.ts';

/** A provider's body, read without throwing: how it ended is kept for the verdict. */
export class UpstreamBody {
  ended = false;
  broken: { error: unknown } | undefined;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(response: Response) {
    this.#reader = response.body?.getReader();
  }

  async read(): Promise<Uint8Array | undefined> {
    try {
      const chunk = (await this.#reader?.read())?.value;
      if (chunk) return chunk;
    } catch (error) {
      this.broken ??= { error };
    }
    this.ended = true;
    return undefined;
  }

  /** Reads to the end, or until `maxBytes` is passed. */
  async readUpTo(maxBytes: number): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    for (let size = 0; size <= maxBytes; ) {
      const chunk = await this.read();
      if (!chunk) break;
      chunks.push(chunk);
      size += chunk.byteLength;
    }
    return Buffer.concat(chunks);
  }

  readonly cancel = (): void => {
    this.#reader?.cancel().catch(() => {});
  };

  /** Passes on whatever is left, at the app's pace. */
  async relayTo(caller: Caller): Promise<void> {
    caller.interrupt = this.cancel;
    if (caller.left) this.cancel();
    while (!this.ended) {
      await caller.outlet?.room();
      const chunk = await this.read();
      if (chunk) caller.outlet?.write(chunk);
    }
  }

  /** Relays the rest, then ends the app's body the way that the provider's ended, or with `error`. */
  async finish(caller: Caller, error?: unknown): Promise<void> {
    await this.relayTo(caller);
    if (this.broken) caller.fail(this.broken.error);
    else if (error) caller.fail(error);
    else caller.close();
  }
}
