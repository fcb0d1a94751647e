import type { Attempt } from './attempt.ts';
import type { StreamState } from './report.ts';

/** A class, because getters in an object literal go to V8's old space and keep the whole call alive until a full collection. */
export class LiveStreamState implements StreamState {
  readonly startedAt: number = Date.now();
  readonly #current: () => Attempt | undefined;

  constructor(current: () => Attempt | undefined) {
    this.#current = current;
  }

  get requestId(): string | undefined {
    return this.#current()?.requestId ?? this.#current()?.answer.id;
  }

  get receivedTokens(): number {
    return this.#current()?.answer.receivedTokens ?? 0;
  }

  get partialText(): string {
    return this.#current()?.answer.text ?? '';
  }

  get completed(): boolean {
    return this.#current()?.answer.complete ?? false;
  }

  toJSON(): StreamState {
    const { startedAt, requestId, receivedTokens, partialText, completed } = this;
    return { startedAt, requestId, receivedTokens, partialText, completed };
  }
}
