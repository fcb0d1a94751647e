import type { StopReason } from '../call-record.ts';
import { isMalformedOutput, isTransientCategory, type LlmErrorCategory, type LlmFailure } from '../taxonomy.ts';
import { type LlmOperationType, rulesFor } from './operation-types.ts';

export interface DecisionPolicy {
  type?: LlmOperationType;
  retry?: { maxAttempts?: number; baseDelayMs?: number; maxWaitMs?: number; on?: readonly LlmErrorCategory[] };
  fallbackOn?: readonly LlmErrorCategory[];
  onMalformed?: 'pass' | 'retry' | 'repair';
}

export interface Situation {
  failure: Pick<LlmFailure, 'category' | 'transient' | 'retryAfterMs'> & { reason?: string };
  /** Requests made so far, on all targets and on the one that just failed. */
  attempts: number;
  attemptsOnTarget: number;
  /** Failures of this category on this target, this one included. */
  sameFailures: number;
  waitedMs: number;
  /** Time left before a deadline that we can see. */
  remainingMs: number;
  contentDelivered: boolean;
  /** The call has side effects and the provider may have acted on it. */
  mayHaveActed: boolean;
  hasIdempotencyKey: boolean;
  budgetLeft: boolean;
  fallback: 'ready' | 'unconfigured' | 'pinned' | 'no_compatible_target';
  onFallbackTarget?: boolean;
  /** The app has an `onOverflow` that this call has not yet used. */
  canShrink?: boolean;
  /** In [0, 1), for jitter. */
  random: number;
}

export type Decision =
  | { decision: 'retry'; waitMs: number }
  | { decision: 'fallback' }
  | { decision: 'stop'; why: StopReason }
  /** One more try, with the smaller request that `onOverflow` gives. */
  | { decision: 'shrink' };

const BASE_DELAY_MS = 500;
const MAX_JITTER_SHARE = 0.25;
const WORTH_WAITING_FOR_MS = 2000;

const REROUTABLE: ReadonlySet<LlmErrorCategory> = new Set([
  'billing_error',
  'quota_exceeded',
  'rate_limited',
  'model_overloaded',
  'provider_unavailable',
  'network_error',
  'context_window_exceeded',
  'model_not_found',
  'stream_interrupted',
]);

/** What to do after a failed attempt. */
export function decide(policy: DecisionPolicy, situation: Situation): Decision {
  const stop = (why: StopReason): Decision => ({ decision: 'stop', why });
  const { maxAttempts = rulesFor(policy.type).maxAttempts } = policy.retry ?? {};
  const refusal = whyNotRetry(policy, situation);
  // A fallback target that rejects its own key or our request must not end the search.
  const targetIsUnfit =
    situation.onFallbackTarget && /^(auth_error|invalid_request|unknown)$/.test(situation.failure.category);
  const reroutable = (targetIsUnfit || mayReroute(policy, situation.failure)) && !situation.mayHaveActed;
  const canFallBack = reroutable && situation.fallback === 'ready';
  const canShrink =
    situation.canShrink && situation.failure.category === 'context_window_exceeded' && !situation.mayHaveActed;

  if (situation.contentDelivered) return stop('content_delivered');
  if (canShrink && !canFallBack && situation.attempts < maxAttempts && situation.remainingMs > 0)
    return { decision: 'shrink' };
  if (refusal && !reroutable) return stop(refusal);
  if (situation.attempts >= maxAttempts) return stop(canFallBack ? 'attempts_spent' : (refusal ?? 'attempts_spent'));
  if (situation.remainingMs <= 0) return stop('deadline');

  const wait = refusal ?? planWait(policy, situation);
  if (canFallBack) {
    // The last attempt is kept for the fallback, or a retry could use up the call's only way out.
    const oneQuickTry =
      situation.attempts === 1 &&
      maxAttempts > 2 &&
      typeof wait === 'number' &&
      leastWaitMs(policy, situation) <= WORTH_WAITING_FOR_MS;
    return oneQuickTry ? { decision: 'retry', waitMs: wait } : { decision: 'fallback' };
  }
  if (typeof wait === 'number') return { decision: 'retry', waitMs: wait };
  const { fallback } = situation;
  return stop(reroutable && (fallback === 'pinned' || fallback === 'no_compatible_target') ? fallback : wait);
}

/** Time alone will not cure it. A throttle that names a long wait is slow to pass, but it does pass. */
export function isPermanent({ category, transient, retryAfterMs }: Situation['failure']): boolean {
  return !transient && !(isTransientCategory(category) && retryAfterMs !== null);
}

function retriesMalformed(policy: DecisionPolicy, failure: Situation['failure']): boolean {
  const onMalformed = policy.onMalformed ?? (policy.type === 'structured_output' ? 'retry' : 'pass');
  return onMalformed === 'retry' && failure.reason !== 'token_limit';
}

function whyNotRetry(policy: DecisionPolicy, situation: Situation): StopReason | undefined {
  const refusal = whyNotThisFailure(policy, situation);
  return refusal ?? (situation.mayHaveActed && !situation.hasIdempotencyKey ? 'side_effects' : undefined);
}

function whyNotThisFailure(policy: DecisionPolicy, { failure, sameFailures }: Situation): StopReason | undefined {
  const { category } = failure;
  const rules = rulesFor(policy.type);
  const listed = policy.retry?.on?.includes(category);

  // The client would have given up by now, had it been able to see this attempt.
  if (failure.reason === 'unseen_timeout') return 'deadline';
  if (listed) return undefined;
  if (isPermanent(failure)) return 'permanent';
  if (isMalformedOutput(category)) {
    if (!retriesMalformed(policy, failure)) return failure.reason === 'token_limit' ? 'permanent' : 'operation_type';
    return sameFailures > 1 ? 'attempts_spent' : undefined;
  }
  if (listed === false) return 'operation_type';
  if (category === 'rate_limited' && !rules.retriesRateLimit) return 'operation_type';
  if (category === 'timeout' && sameFailures > rules.timeoutRetries) return 'operation_type';
  return undefined;
}

export function mayReroute(policy: DecisionPolicy, failure: Situation['failure']): boolean {
  const { category } = failure;
  if (category === 'content_refused') return false;
  if (policy.fallbackOn) return policy.fallbackOn.includes(category);
  if (category === 'timeout') return policy.retry?.on?.includes(category) || rulesFor(policy.type).timeoutRetries > 0;
  if (category === 'malformed_structured_output') return retriesMalformed(policy, failure);
  return REROUTABLE.has(category);
}

function backoffMs(policy: DecisionPolicy, situation: Situation): number {
  return (policy.retry?.baseDelayMs ?? BASE_DELAY_MS) * 2 ** (situation.attemptsOnTarget - 1);
}

function leastWaitMs(policy: DecisionPolicy, situation: Situation): number {
  return Math.max(situation.failure.retryAfterMs ?? 0, backoffMs(policy, situation));
}

function planWait(policy: DecisionPolicy, situation: Situation): number | StopReason {
  const least = leastWaitMs(policy, situation);
  const allowed = (policy.retry?.maxWaitMs ?? rulesFor(policy.type).maxWaitMs) - situation.waitedMs;
  if (least > allowed) return 'wait_too_long';
  if (least >= situation.remainingMs) return 'deadline';
  if (!situation.budgetLeft && drawsOnBudget(situation)) return 'budget_spent';
  // The jitter does not double with the backoff, so that a lasting outage fails in a known time.
  const spread = Math.max(situation.failure.retryAfterMs ?? 0, policy.retry?.baseDelayMs ?? BASE_DELAY_MS);
  const jitter = Math.min(spread * MAX_JITTER_SHARE, allowed - least, (situation.remainingMs - least) / 2);
  return Math.ceil(least + jitter * situation.random);
}

/** A first retry is free, and so is one that the provider asked for. */
export function drawsOnBudget({ attemptsOnTarget, failure }: Pick<Situation, 'attemptsOnTarget' | 'failure'>): boolean {
  return attemptsOnTarget > 1 && failure.retryAfterMs === null;
}
