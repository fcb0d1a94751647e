import { createFailure, type LlmFailure, type RateLimit } from '@faultscope/core';
import type { Timeouts } from '../config/options.ts';
import type { AttemptFacts, AttemptResult } from '../model/attempt.ts';
import type { PoolKey, Target } from '../model/target.ts';

export const CLIENT_TIMEOUT: LlmFailure = createFailure(
  'timeout',
  'client_timeout',
  "The client's timeout passed before the answer came",
);

/** The app, or its client library, waiting for the result of one send. */
export interface Caller {
  /** When it stopped waiting, if it has. */
  readonly leftAt: number | undefined;
  /** When its own timeout will end the wait. Infinite where that is not known. */
  readonly deadline: number;
  /** Names the one thing that is now being waited for. `interrupt` runs when the caller leaves, or at once if it has. */
  onLeave(interrupt: () => void): void;
}

export interface AttemptPlan {
  readonly target: Target;
  readonly key: PoolKey | undefined;
  /** `totalMs` is what is left of it. */
  readonly timeouts: Timeouts | undefined;
  /** To be called with a 2xx's headers: a stream ends long after they have said how much of a limit is left. */
  onAnswering(limits: readonly RateLimit[]): void;
}

export interface RunningAttempt<Output> {
  /** What is known so far, for a live report and for one that must close early. */
  facts(): AttemptFacts;
  /** More than one result where the client resent inside the attempt. The last is the attempt's own. */
  readonly results: Promise<readonly [...AttemptResult<Output>[], AttemptResult<Output>]>;
}

/** How requests are made for one send: over fetch, or by a function given to `callWithRetry`. */
export interface Transport<Output> {
  readonly caller: Caller;
  attempt(plan: AttemptPlan): RunningAttempt<Output>;
  /** Frees what an attempt holds, as another will follow. */
  discard(output: Output): void;
}
