import type { LlmFailure, RateLimit } from '@faultscope/core';
import type { LlmRequest } from './request.ts';

/** What an answer has shown, in no provider's terms. */
export interface AnswerFacts {
  readonly id: string | undefined;
  readonly model: string | undefined;
  readonly inputTokens: number | undefined;
  readonly outputTokens: number | undefined;
  readonly cacheReadTokens: number | undefined;
  readonly cacheWriteTokens: number | undefined;
  readonly cacheWrite1hTokens: number | undefined;
  readonly finishReason: string | undefined;
  readonly text: string;
  readonly toolCalls: ReadonlyMap<unknown, { readonly arguments: string }>;
  readonly hasContent: boolean;
  readonly complete: boolean;
  readonly receivedTokens: number;
}

/** What is known of one request to one target, however it ends. Times are on the agent's clock. */
export interface AttemptFacts {
  /** Absent for a function that made no fetch. */
  readonly request?: LlmRequest;
  readonly status?: number;
  readonly requestId?: string;
  readonly rateLimits?: readonly RateLimit[];
  readonly answer?: AnswerFacts;
  readonly firstContentAt?: number;
  readonly inspectionAbandoned?: boolean;
}

export interface Answered {
  readonly kind: 'answer';
  /** The fault that was mended in the output. */
  readonly repaired?: LlmFailure;
}

export interface Failed {
  readonly kind: 'failure';
  readonly failure: LlmFailure;
  /** The start of a 400's or 422's body, which may name a setting. It is never exported. */
  readonly refusal?: string;
  /** The request cannot have reached the provider. */
  readonly unsent?: boolean;
  /** Part of the answer has reached the app, so nothing may be repeated. */
  readonly delivered?: boolean;
  /** The answer is whole, and can be given to the app in spite of its fault. */
  readonly whole?: boolean;
}

export interface Cancelled {
  readonly kind: 'cancelled';
}

export type Verdict = Answered | Failed | Cancelled;

/** How an attempt ended. `output` is what the app gets if this attempt is the one chosen. */
export type AttemptResult<Output = unknown> = AttemptFacts & Verdict & { readonly output: Output };
