import { asObject, createFailure, type LlmFailure } from '@faultscope/core';
import type { AnswerTranslation } from '../call/attempt.ts';
import { LlmCallError } from '../llm-call-error.ts';
import type { Exchange } from './exchange.ts';
import { OpeningHold } from './opening-hold.ts';
import type { Outlet } from './outlet.ts';

export const TOO_LARGE: LlmFailure = createFailure('unknown', 'too_large', 'The answer is too large to translate');

/** Carries one attempt's stream to the app. Nothing but keep-alives goes out before `release`. */
export interface Relay {
  readonly released: boolean;
  add(chunk: Uint8Array): void;
  release(): void;
  stop(): void;
  /** Ends the app's stream with this attempt's. `last` is a chunk not yet added; `error` replaces a polite end. */
  finish(last: Uint8Array | undefined, error: LlmCallError | undefined): void;
}

class ByteRelay extends OpeningHold implements Relay {
  readonly #exchange: Exchange;

  constructor(exchange: Exchange, outlet: Outlet) {
    super((bytes) => outlet.write(bytes));
    this.#exchange = exchange;
  }

  finish(last: Uint8Array | undefined, error: LlmCallError | undefined): void {
    this.release();
    if (last) this.add(last);
    void this.#exchange.body.finish(this.#exchange.caller, error);
  }
}

class TranslatingRelay implements Relay {
  released = false;
  readonly #exchange: Exchange;
  readonly #outlet: Outlet;
  readonly #translation: AnswerTranslation;

  constructor(exchange: Exchange, outlet: Outlet, translation: AnswerTranslation) {
    this.#exchange = exchange;
    this.#outlet = outlet;
    this.#translation = translation;
  }

  add(): void {
    if (this.released) this.#outlet.write(Buffer.from(this.#translation.frames()));
  }

  release(): void {
    this.released = true;
  }

  stop(): void {}

  finish(_last: Uint8Array | undefined, error: LlmCallError | undefined): void {
    const { attempt, caller, body, callerFormat } = this.#exchange;
    const { answer, failure } = attempt;
    body.cancel();
    this.#outlet.write(Buffer.from(answer.complete ? this.#translation.lastFrames() : this.#translation.frames()));
    const event =
      answer.error &&
      failure &&
      callerFormat.errorEvent?.({
        type: failure.category,
        message: failure.message,
        code: asObject(answer.error.error).code,
      });
    if (event) this.#outlet.write(Buffer.from(event));
    if (answer.complete || event) caller.close();
    else if (body.broken) caller.fail(body.broken.error);
    else if (failure && (error || answer.error || attempt.inspectionAbandoned)) caller.fail(new LlmCallError(failure));
    else caller.close();
  }
}

export function createRelay(exchange: Exchange, outlet: Outlet): Relay {
  const { translation } = exchange;
  return translation ? new TranslatingRelay(exchange, outlet, translation) : new ByteRelay(exchange, outlet);
}
