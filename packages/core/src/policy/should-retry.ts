import { isTransientCategory, type LlmErrorCategory } from '../taxonomy.ts';
import { decide } from './decide.ts';
import type { LlmOperationType } from './operation-types.ts';

/** Whether the default policy would try again after `attempt` requests (1 after the first), for callers with their own loop. */
export function shouldRetry(
  failure: { category: LlmErrorCategory; transient?: boolean; retryAfterMs?: number | null } | null,
  { type, attempt = 1 }: { type?: LlmOperationType; attempt?: number } = {},
): boolean {
  if (!failure) return false;
  const { category, transient = isTransientCategory(category), retryAfterMs = null } = failure;
  const attempts = Math.max(1, attempt);
  const { decision } = decide(
    { type },
    {
      failure: { ...failure, transient, retryAfterMs },
      attempts,
      attemptsOnTarget: attempts,
      sameFailures: attempts,
      waitedMs: 0,
      remainingMs: Number.POSITIVE_INFINITY,
      contentDelivered: false,
      mayHaveActed: false,
      hasIdempotencyKey: false,
      budgetLeft: true,
      fallback: 'unconfigured',
      random: 0,
    },
  );
  return decision === 'retry';
}

/** The statuses that provider SDKs retry by themselves, whatever the cause. */
export function isRetriedBySdks(status: number): boolean {
  return status >= 500 || status === 408 || status === 409 || status === 429;
}
