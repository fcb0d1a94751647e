import {
  type Decision,
  decide,
  drawsOnBudget,
  isObject,
  type LlmFailure,
  mayReroute,
  rulesFor,
  type Situation,
} from '@faultscope/core';
import type { NextStop, Route, Skip } from '../fallback/route.ts';
import type { Attempt, Target } from './attempt.ts';
import type { Call } from './call.ts';

export interface Step {
  decision: Decision;
  skips: Skip[];
}

/** Chooses each of a call's targets: it gathers the facts, asks the policy, and keeps budgets and circuits up to date. */
export class Steering {
  target: Target;
  readonly #call: Call;
  #route: Route | undefined;
  /** The requested target was passed over for its open circuit, and is still owed a real attempt if all else fails. */
  #requestedIsOwed = false;
  #waitedMs = 0;
  #mayHaveActed = false;

  constructor(call: Call) {
    this.#call = call;
    this.target = call.subject.target;
  }

  /** Takes up the call's route, and starts further along it if the requested target is known to be down. */
  async start(route: Route): Promise<Skip[]> {
    const { subject, runtime, enforcing } = this.#call;
    const { provider, model, key } = subject.target;
    this.#route = route;
    route.warnOfObstacles();
    const circuit = runtime.circuits.get(key);
    const cause = circuit.blockedBy(performance.now());
    // Claimed now, or calls that start together would all take themselves for the probe.
    circuit.attemptStarted(performance.now());
    if (!cause || !enforcing || !mayReroute(subject.policy, cause)) return [];
    route.noteFailure(subject.target, cause);
    const { target, skips, commit } = await route.peek();
    if (!target) return [];
    commit();
    this.target = target;
    this.#requestedIsOwed = true;
    return [
      { provider, model, skipped: true, why: 'circuit_open', category: cause.category, reason: cause.reason },
      ...skips,
    ];
  }

  attemptStarted({ target, startedAt }: Attempt): void {
    const { runtime, attempts } = this.#call;
    if (!attempts.some((earlier) => earlier.target.key === target.key))
      runtime.budgets.get(target.key).countCall(startedAt);
    if (runtime.settings.targets.configured) runtime.circuits.get(target.key).attemptStarted(startedAt);
  }

  attemptEnded({ target, failure, cancelled }: Attempt): void {
    const { runtime } = this.#call;
    if (runtime.settings.targets.configured && !cancelled)
      runtime.circuits.get(target.key).attemptEnded(failure, performance.now());
  }

  async afterFailure(attempt: Attempt, failure: LlmFailure, deadline: number): Promise<Step> {
    const { subject, runtime } = this.#call;
    const situation = this.#situation(attempt, failure, deadline);
    this.#route?.noteFailure(attempt.target, failure);
    // Preparing a target can mean fetching a token, so it is done only where one could be used.
    const couldMove = this.#route && decide(subject.policy, { ...situation, fallback: 'ready' }).decision !== 'stop';
    const next = couldMove ? await this.#nextStop() : undefined;
    if (next) situation.fallback = next.target ? 'ready' : 'no_compatible_target';
    const decision = decide(subject.policy, situation);

    if (decision.decision === 'retry') {
      this.#waitedMs += decision.waitMs;
      if (drawsOnBudget(situation)) runtime.budgets.get(attempt.target.key).countRetry(performance.now());
      return { decision, skips: next?.target ? [] : this.#pass(next) };
    }
    const skips = this.#pass(next);
    if (decision.decision === 'fallback' && next?.target) this.target = next.target;
    else if (await this.#shrink(situation)) return { decision: { decision: 'retry', waitMs: 0 }, skips };
    return { decision, skips };
  }

  #pass(next: NextStop | undefined): Skip[] {
    next?.commit();
    return next?.skips ?? [];
  }

  async #nextStop(): Promise<NextStop | undefined> {
    const next = await this.#route?.peek();
    if (!next || next.target || !this.#requestedIsOwed) return next;
    const commit = (): void => {
      next.commit();
      this.#requestedIsOwed = false;
    };
    return { ...next, target: this.#call.subject.target, commit };
  }

  /** Lets the app make an oversized request smaller, for one more try. */
  async #shrink({ failure, attempts, contentDelivered, mayHaveActed, remainingMs }: Situation): Promise<boolean> {
    const { subject, runtime, enforcing } = this.#call;
    const { onOverflow, retry, type } = subject.policy;
    const allowed =
      attempts < (retry?.maxAttempts ?? rulesFor(type).maxAttempts) &&
      remainingMs > 0 &&
      !contentDelivered &&
      !mayHaveActed;
    const alreadyShrunk = this.#call.attempts.some(
      ({ target }) => target.key === subject.target.key && target.outgoing,
    );
    if (
      failure.category !== 'context_window_exceeded' ||
      !onOverflow ||
      !subject.withBody ||
      !enforcing ||
      !allowed ||
      alreadyShrunk
    )
      return false;
    try {
      const smaller = await onOverflow(structuredClone(subject.body ?? {}));
      if (!isObject(smaller)) return false;
      this.target = { ...subject.target, outgoing: subject.withBody(smaller) };
      this.#route = undefined;
      return true;
    } catch (error) {
      runtime.warnings.fault('onOverflow', error);
      return false;
    }
  }

  #situation(attempt: Attempt, failure: LlmFailure, deadline: number): Situation {
    const { subject, runtime, attempts, startedAt, timeouts } = this.#call;
    const { policy, expectations, hasIdempotencyKey } = subject;
    const { status = 0, target } = attempt;
    const now = performance.now();
    const onTarget = attempts.filter((earlier) => earlier.target.key === target.key);
    const refused = status >= 400 && status < 500 && status !== 408;
    this.#mayHaveActed ||= (policy.sideEffects ?? expectations.sideEffects) && attempt.sent && !refused;
    const endsAt = Math.min(deadline, startedAt + (timeouts?.totalMs ?? Number.POSITIVE_INFINITY));
    return {
      failure,
      attempts: attempts.length,
      attemptsOnTarget: onTarget.length,
      sameFailures: onTarget.filter((earlier) => earlier.failure?.category === failure.category).length,
      waitedMs: this.#waitedMs,
      remainingMs: failure.reason === 'total_timeout' ? 0 : endsAt - now,
      contentDelivered: attempt.delivered === true,
      mayHaveActed: this.#mayHaveActed,
      hasIdempotencyKey,
      budgetLeft: runtime.budgets.get(target.key).hasRoom(now),
      fallback: policy.pinned && policy.fallback ? 'pinned' : 'unconfigured',
      onFallbackTarget: target.key !== subject.target.key,
      random: Math.random(),
    };
  }
}
