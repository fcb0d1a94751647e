// The event stream in what a function given to `callWithRetry` returned. The call lasts until that stream ends.
import { asObject, isObject, type JsonObject, type LlmFailure } from '@faultscope/core';
import { Answer } from '../../formats/answer.ts';
import { unwrapChunk } from '../../formats/event-stream.ts';
import { formatOfAnswer } from '../../formats/index.ts';
import type { WireFormat } from '../../formats/wire-format.ts';
import { NO_TERMINAL_EVENT } from '../../inspect/stream-inspector.ts';

/** The AWS SDK's streams are bare objects that can only be iterated. A stream of any other class has uses that a copy would lose. */
const isEventStream = (value: unknown): value is AsyncIterable<unknown> =>
  isObject(value) &&
  Symbol.asyncIterator in value &&
  (Object.getPrototypeOf(value) === Object.prototype
    ? Reflect.ownKeys(value).length === 1
    : value.constructor?.name === 'SmithyMessageDecoderStream');

/** Reads a stream to its end whether or not the app does, and keeps its events for the app. */
export class ReturnedStream<T> {
  readonly answer = new Answer();
  /** What the function returned, with our stream in place of the SDK's. */
  readonly value: T;
  /** The app has stopped reading. */
  left = false;
  readonly #source: AsyncIterator<unknown>;
  readonly #unread: unknown[] = [];
  #format: WireFormat | undefined;
  #end: { error?: unknown } | undefined;
  #wake: (() => void) | undefined;
  #interrupt: (() => void) | undefined;

  /** Undefined unless `value` is a command's output with a stream, or that stream alone. */
  static in<T>(value: T): ReturnedStream<T> | undefined {
    if (isEventStream(value)) return new ReturnedStream(value, (ours) => ours as T);
    const output = asObject(value);
    const field = output.$metadata && ['stream', 'body'].find((name) => isEventStream(output[name]));
    if (typeof field !== 'string') return undefined;
    return new ReturnedStream(output[field] as AsyncIterable<unknown>, (ours) => ({ ...value, [field]: ours }));
  }

  private constructor(source: AsyncIterable<unknown>, wrap: (ours: AsyncIterable<unknown>) => T) {
    this.#source = source[Symbol.asyncIterator]();
    this.value = wrap({ [Symbol.asyncIterator]: () => this.#events() });
  }

  /** What the stream's events show, once it has ended without throwing. */
  get failure(): LlmFailure | undefined {
    const { failure, complete } = this.answer;
    return failure ?? (complete || this.#format?.unfamiliar ? undefined : NO_TERMINAL_EVENT);
  }

  /** Rejects with what the stream throws, or with the reason of `signal`. */
  async read(signal: AbortSignal, onContent: () => void): Promise<void> {
    const onAbort = (): void => this.#interrupt?.();
    signal.addEventListener('abort', onAbort);
    try {
      for (let next = await this.#next(signal); !next.done; next = await this.#next(signal)) {
        this.#add(unwrapChunk(asObject(next.value)));
        this.#unread.push(next.value);
        this.#wake?.();
        if (this.answer.hasContent) onContent();
      }
      this.#end = {};
    } catch (error) {
      this.#end = { error };
      throw error;
    } finally {
      signal.removeEventListener('abort', onAbort);
      this.#source.return?.().catch(() => {});
      this.#wake?.();
    }
  }

  async #next(signal: AbortSignal): Promise<IteratorResult<unknown>> {
    const over = { done: true, value: undefined } as const;
    signal.throwIfAborted();
    if (this.left) return over;
    const next = await new Promise<IteratorResult<unknown>>((resolve, reject) => {
      // An arrow function assigned here would last until a full collection.
      this.#interrupt = resolve.bind(null, over);
      this.#source.next().then(resolve, reject);
    });
    signal.throwIfAborted();
    return next;
  }

  #add(event: JsonObject): void {
    this.#format ??= formatOfAnswer(event);
    this.#format.readEvent(event, this.answer);
  }

  async *#events(): AsyncGenerator<unknown> {
    try {
      while (this.#unread.length > 0 || !this.#end) {
        if (this.#unread.length > 0) yield this.#unread.shift();
        else
          await new Promise<void>((resolve) => {
            this.#wake = resolve;
          });
      }
      if ('error' in this.#end) throw this.#end.error;
    } finally {
      this.left = !this.#end;
      this.#interrupt?.();
    }
  }
}
