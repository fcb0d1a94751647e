import { type DecisionPolicy, isPermanent, type Situation } from './decide.ts';

const MAX_REPLAYED_WAIT_MS = 1000;

/** For a strict call the policy is the whole truth. For any other, the agent only adds to the client's own retries. */
export function isStrict({ type, retry }: DecisionPolicy, hasSideEffects: boolean): boolean {
  return hasSideEffects || type !== undefined || retry?.maxAttempts !== undefined || retry?.on !== undefined;
}

/** A call whose failure has been given to the client, which may now send it again. */
export interface ResendSituation {
  strict: boolean;
  failure: Situation['failure'];
  /** The client numbers its resends, so that this cannot be a new call that looks the same. */
  marked: boolean;
  /** The client's sends so far. */
  sends: number;
  /** Attempts on the requested target that the client's timeout did not cut short. */
  wholeAttempts: number;
  /** `timeouts.totalMs` has passed. */
  outOfTime: boolean;
}

/**
 * What the client's next resend gets:
 * - `final`: the same failure from memory, as will every later one;
 * - `replay`: the same failure from memory, as the agent has already made an attempt in its place;
 * - `attempt`: a real request.
 */
export function decideResend(situation: ResendSituation): 'final' | 'replay' | 'attempt' {
  const { strict, failure, marked, sends, wholeAttempts, outOfTime } = situation;
  if (strict || isPermanent(failure) || (marked && outOfTime)) return 'final';
  // The client sleeps through a named wait before each resend, and that time must not be spent for nothing.
  const isQuick = (failure.retryAfterMs ?? 0) <= MAX_REPLAYED_WAIT_MS;
  return marked && isQuick && wholeAttempts > sends ? 'replay' : 'attempt';
}
