/** A provider's body, read without throwing: how it ended is kept for the verdict. */
export class UpstreamBody {
  ended = false;
  broken: { error: unknown } | undefined;
  readonly #reader: ReadableStreamDefaultReader<Uint8Array> | undefined;

  constructor(response: Response) {
    this.#reader = response.body?.getReader();
  }

  /** Undefined at the end. */
  read(): Promise<Uint8Array | undefined> {
    return this.#next().then(this.#onRead, this.#onError);
  }

  /** Reads to the end, or until `maxBytes` is passed. */
  async readUpTo(maxBytes: number): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    try {
      for (let size = 0; size <= maxBytes; ) {
        const chunk = this.#onRead(await this.#next());
        if (!chunk) break;
        chunks.push(chunk);
        size += chunk.byteLength;
      }
    } catch (error) {
      this.#onError(error);
    }
    return Buffer.concat(chunks);
  }

  /** Not on the caller's stack: fetch keeps an error for the abort, whose trace would hold the call and its prompt. */
  readonly cancel = (): void => {
    Promise.resolve()
      .then(() => this.#reader?.cancel())
      .catch(() => {});
  };

  #next(): Promise<{ value?: Uint8Array }> {
    return this.#reader?.read() ?? Promise.resolve({});
  }

  readonly #onRead = ({ value }: { value?: Uint8Array }): Uint8Array | undefined => {
    this.ended = !value;
    return value;
  };

  readonly #onError = (error: unknown): undefined => {
    this.broken ??= { error };
    this.ended = true;
  };
}
