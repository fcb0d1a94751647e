import type { AttemptRecord, LlmErrorCategory } from '@faultscope/core';

/** Whether the call went on to another key of the same target. */
function movedToAnotherKey(attempt: AttemptRecord, next: AttemptRecord | undefined): boolean {
  if (!attempt.skipped) return attempt.why === 'another_key';
  return attempt.key !== undefined && next?.provider === attempt.provider && next.model === attempt.model;
}

/** Drift shows this as the cause of a fallback, so a call that fell back does not blame a key that it got past. */
export function firstFailureOf(attempts: readonly AttemptRecord[], fellBack: boolean): LlmErrorCategory | 'none' {
  const cause = fellBack
    ? attempts.find((attempt, index) => attempt.category && !movedToAnotherKey(attempt, attempts[index + 1]))
    : undefined;
  return (cause ?? attempts.find((attempt) => attempt.category))?.category ?? 'none';
}
