import type { AttemptRecord, Billing, LlmFailure, QueueReason, RateLimit } from '@faultscope/core';
import type { LlmRequest } from './request.ts';
import type { PoolKey, Skip, Target } from './target.ts';

/** What an answer has shown, in no provider's terms. */
export interface AnswerFacts {
  readonly id: string | undefined;
  /** The id that the app got in its place, with an answer from another format. */
  readonly translatedId: string | undefined;
  readonly model: string | undefined;
  readonly inputTokens: number | undefined;
  readonly outputTokens: number | undefined;
  readonly cacheReadTokens: number | undefined;
  readonly cacheWriteTokens: number | undefined;
  readonly cacheWrite1hTokens: number | undefined;
  readonly billing: Readonly<Billing>;
  readonly finishReason: string | undefined;
  readonly text: string;
  readonly toolCalls: ReadonlyMap<unknown, { readonly arguments: string }>;
  readonly hasContent: boolean;
  readonly complete: boolean;
  readonly receivedTokens: number;
}

/** What has been seen of one request, filled in as it is seen. Times are on the engine's clock. */
export interface AttemptFacts {
  /** Absent for a function that made no fetch. */
  request?: LlmRequest;
  headersAt?: number;
  status?: number;
  /** One of our gateways answered, after its own retries and fallbacks. */
  viaGateway?: boolean;
  requestId?: string;
  rateLimits?: readonly RateLimit[];
  answer?: AnswerFacts;
  firstContentAt?: number;
  inspectionAbandoned?: boolean;
  /** For one that finishes another's message: the text of both. */
  textForApp?: string;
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
  /** Even so, another attempt can finish the message. */
  readonly resumable?: boolean;
  /** The answer is whole, and can be given to the app in spite of its fault. */
  readonly whole?: boolean;
}

export type Verdict = Answered | Failed | { readonly kind: 'cancelled' };

/** How an attempt ended. `output` is what the app gets if this attempt is the one chosen. */
export type AttemptResult<Output = unknown> = Verdict & { readonly output: Output };

/** One stay in a queue. `until` is unset while it lasts. */
export interface QueueWait {
  readonly since: number;
  until?: number;
  reason(): QueueReason;
  /** The outage that it waits out. */
  readonly cause?: LlmFailure;
}

/**
 * One entry in a call's list. It is listed when it is planned, and is then sent, or skipped, or left unsent because
 * its caller has gone.
 */
export interface Attempt<Output = unknown> extends AttemptFacts {
  readonly target: Target;
  /** The agent's own wait before it, which ends at `notBefore`. */
  readonly waitMs: number;
  readonly notBefore: number;
  /** Set when it is to go on another key than these. */
  readonly triedKeys?: readonly (PoolKey | undefined)[];
  readonly queued: QueueWait[];
  /** The obstacles that it has met and could not go around. */
  readonly stayedFor: (
    | 'backoff'
    | 'first_orders'
    | 'prices'
    | 'reservations'
    | 'sticky'
    | 'override'
    | 'drill'
    | 'pause'
    | 'circuit_open'
    | 'queue_too_long'
  )[];
  /** When it stops waiting for room in a budget. */
  roomUntil?: number;
  key?: PoolKey;
  /** Its time in the queue ran out, and the call ends with an earlier failure. */
  isDropped?: boolean;
  /** `cause` is the failure that sent the call elsewhere. */
  skip?: { readonly record: Skip; readonly at: number; readonly cause?: LlmFailure };

  startedAt?: number;
  /** It tried a provider that was down, for all the calls that were waiting. */
  isProbe?: boolean;
  /** Its gate sent it though a throttle was likely. */
  isGamble?: boolean;
  /** It goes on from a cut text as from its own, with no request to repeat the last words. */
  isPrefilled?: boolean;
  /** Ends it early. Set by whatever sends it. */
  abort?(reason: unknown): void;
  /** It was the first of the open attempts to bring content, or it was aborted as another was. */
  hasWon?: boolean;
  lost?: boolean;
  endedAt?: number;
  result?: AttemptResult<Output>;
  /** The client's timeout ended it before it had had all of that timeout. */
  cutShort?: boolean;
  /** Its failure's message, once that has been scrubbed. */
  scrubbed?: string;

  /** What followed its failure. */
  decided?: Pick<AttemptRecord, 'decision' | 'why' | 'waitMs'>;
  /** How the request was changed after its failure, or could not be. */
  remedy?: 'setting_left_out' | 'shrunk' | 'not_shrunk';
}

export type FailedAttempt<Output = unknown> = Attempt<Output> & { result: Failed; startedAt: number; endedAt: number };

/** What the engine is told of an attempt while it is open. */
export interface AttemptWatch {
  /** A 2xx's headers have come. A stream ends long after they have said how much of a limit is left. */
  answering(limits: readonly RateLimit[]): void;
  content(): void;
}
