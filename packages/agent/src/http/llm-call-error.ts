import type { LlmErrorCategory, LlmFailure } from '@faultscope/core';

/** Errors the body of a response whose headers had already said 200. */
export class LlmCallError extends Error {
  override name = 'LlmCallError';
  readonly category: LlmErrorCategory;
  readonly reason: string;
  /** Set when a later attempt was refused with an HTTP error. */
  readonly status: number | undefined;

  constructor({ category, reason, message }: LlmFailure, status?: number) {
    super(`${category}: ${message}`);
    this.category = category;
    this.reason = reason;
    this.status = status;
  }
}
