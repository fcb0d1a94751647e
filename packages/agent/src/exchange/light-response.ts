import { Readable } from 'node:stream';
import { relayedResponse } from './relayed-response.ts';

/**
 * A response that makes a real body only if it is asked for in an unusual way. Making one, and the SDK's reading it back,
 * is half of what the agent would add to a call. Code that reaches into a Response's internals would find it empty, so
 * it is given only for requests of SDKs that are known not to.
 */
export class LightResponse extends Response {
  readonly #source: Response;
  readonly #content: Uint8Array | ReadableStream<Uint8Array>;
  /** The content, where it has been decoded already. */
  readonly #text: string | undefined;
  #textTaken = false;
  #full: Response | undefined;

  /** Not where a framework has put its own class in Response's place: that may keep a body of its own. */
  static canStandFor(source: Response): boolean {
    return source.status === 200 && source.constructor === Object.getPrototypeOf(LightResponse);
  }

  constructor(source: Response, content: Uint8Array | ReadableStream<Uint8Array>, text?: string) {
    super();
    this.#source = source;
    this.#content = content;
    this.#text = text;
  }

  #inFull(): Response {
    if (this.#full) return this.#full;
    this.#full = relayedResponse(this.#source, this.#content);
    if (this.#textTaken) void this.#full.arrayBuffer();
    return this.#full;
  }

  #takeText(): Promise<string> {
    if (this.#text === undefined || this.#full || this.#textTaken) return this.#inFull().text();
    this.#textTaken = true;
    return Promise.resolve(this.#text);
  }

  // Node's types declare these as fields, which a subclass may not override with accessors.
  static {
    const define = (name: string, member: PropertyDescriptor & ThisType<LightResponse>): unknown =>
      Object.defineProperty(LightResponse.prototype, name, { configurable: true, ...member });
    const method = (name: string, value: (this: LightResponse) => unknown): unknown =>
      define(name, { value, writable: true });

    for (const name of ['headers', 'ok', 'redirected', 'status', 'statusText', 'type', 'url'] as const)
      define(name, {
        get() {
          return this.#source[name];
        },
      });
    for (const name of ['arrayBuffer', 'blob', 'bytes', 'formData'] as const)
      method(name, async function () {
        return Reflect.get(Response.prototype, name).call(this.#inFull());
      });
    define('body', {
      get() {
        return this.#full || this.#content instanceof Uint8Array ? this.#inFull().body : this.#content;
      },
    });
    define('bodyUsed', {
      get() {
        return (
          this.#full?.bodyUsed ??
          (this.#content instanceof Uint8Array ? this.#textTaken : Readable.isDisturbed(this.#content as never))
        );
      },
    });
    method('clone', function () {
      return this.#inFull().clone();
    });
    method('text', async function () {
      return this.#takeText();
    });
    method('json', async function () {
      return JSON.parse(await this.#takeText());
    });
  }
}
