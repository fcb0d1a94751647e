import { isUnfitKey } from '../limits/key-pool.ts';
import type { AttemptResult, Failed } from '../model/attempt.ts';
import type { PoolKey, Target, TargetFailure } from '../model/target.ts';

/** A finished attempt. */
export interface Attempt<Output = unknown> {
  readonly target: Target;
  readonly key: PoolKey | undefined;
  /** It tried a provider that was down, for all the calls that were waiting. */
  readonly isProbe: boolean;
  readonly startedAt: number;
  readonly endedAt: number;
  readonly result: AttemptResult<Output>;
  /** The client's timeout ended it before it had had all of that timeout. */
  readonly cutShort: boolean;
}

export type FailedAttempt<Output = unknown> = Attempt<Output> & { readonly result: Failed };

export function hasFailed<Output>(attempt: Attempt<Output>): attempt is FailedAttempt<Output> {
  return attempt.result.kind === 'failure';
}

export function failuresOf(attempts: readonly Attempt[]): TargetFailure[] {
  return attempts.filter(hasFailed).map(({ target, result }) => ({ target, failure: result.failure }));
}

export function foundKeyUnfit({ target, key, result }: Attempt): boolean {
  return key !== undefined && result.kind === 'failure' && isUnfitKey(target, key, result.failure);
}

export function unfitKeysOf(attempts: readonly Attempt[]): PoolKey[] {
  return attempts.filter(foundKeyUnfit).flatMap(({ key }) => key ?? []);
}

/**
 * The attempt whose result the app gets: the last, if it has an answer to give. When every target has failed it is the
 * last failure of the one that the app asked for, and the provider's own failure sooner than our stand-in timeout.
 */
export function attemptForApp<Output>(
  attempts: readonly Attempt<Output>[],
  requested: Target,
): Attempt<Output> | undefined {
  const last = attempts.at(-1);
  if (!last || !hasFailed(last) || last.result.delivered || last.result.whole) return last;
  const isOwnFailure = (attempt: Attempt): boolean =>
    attempt.target.key === requested.key && hasFailed(attempt) && attempt.result.failure.reason !== 'unseen_timeout';
  return attempts.findLast(isOwnFailure) ?? last;
}

export function mayHaveBeenRun({ result }: Attempt): boolean {
  const { status = 0 } = result;
  const refused = status >= 400 && status < 500 && status !== 408;
  return !refused && !(result.kind === 'failure' && result.unsent);
}

/** A provider that says it is unavailable or overloaded has done no work. After any other server error, nobody knows. */
export function mayHaveBeenBilled(attempt: Attempt): boolean {
  return mayHaveBeenRun(attempt) && attempt.result.status !== 503 && attempt.result.status !== 529;
}
