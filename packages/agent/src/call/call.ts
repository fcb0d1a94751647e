import {
  type AttemptRecord,
  type Decision,
  decide,
  drawsOnBudget,
  type LlmFailure,
  type Situation,
} from '@faultscope/core';
import type { Span } from '@opentelemetry/api';
import type { Timeouts } from '../config/options.ts';
import { Answer } from '../formats/answer.ts';
import { listCall, type Scope } from '../operation.ts';
import type { Runtime } from '../runtime.ts';
import { endCallSpan } from '../telemetry/call-span.ts';
import type { Attempt, Target } from './attempt.ts';
import { attemptRecord, completeReport, openReport } from './build-report.ts';
import type { CallReport } from './report.ts';
import type { CallSubject } from './subject.ts';

/** One app-level call: its attempts so far, the decisions between them, and its report. */
export class Call {
  readonly runtime: Runtime;
  readonly subject: CallSubject;
  readonly report: CallReport;
  readonly span: Span;
  readonly startedAt: number = performance.now();
  readonly #attempts: Attempt[] = [];
  readonly #done = Promise.withResolvers<CallReport>();
  #target: Target;
  #waitedMs = 0;
  #mayHaveActed = false;

  constructor(runtime: Runtime, subject: CallSubject, scope: Scope | undefined) {
    this.runtime = runtime;
    this.subject = subject;
    this.#target = subject.target;
    this.report = openReport(subject, this.#done.promise, () => this.attemptForApp);
    this.span = runtime.telemetry.startSpan(`${subject.operation} ${subject.target.model}`);
    listCall(scope, this.report);
    runtime.callStarted(this);
  }

  get enforcing(): boolean {
    return this.subject.policy.mode === 'enforce';
  }

  /** The timeouts in force: none when only observing. */
  get timeouts(): Timeouts | undefined {
    return this.enforcing ? this.subject.policy.timeouts : undefined;
  }

  get attemptForApp(): Attempt | undefined {
    return this.#attempts.at(-1);
  }

  beginAttempt(): Attempt {
    const target = this.#target;
    const attempt: Attempt = { target, startedAt: performance.now(), answer: new Answer(), sent: true };
    if (!this.#attempts.some((earlier) => earlier.target === target))
      this.runtime.budgets.get(target.key).countCall(attempt.startedAt);
    this.#attempts.push(attempt);
    return attempt;
  }

  /** Records the attempt and returns the time for the next one, or undefined when there is to be none. */
  endAttempt(attempt: Attempt, deadline: number): number | undefined {
    if (this.report.outcome) return undefined;
    attempt.endedAt ??= performance.now();
    const record = this.#record(attempt);
    if (!attempt.failure || attempt.repaired) return undefined;

    const decision = this.#decide(attempt, attempt.failure, deadline);
    Object.assign(record, decision);
    if (decision.decision !== 'retry' || !this.enforcing) return undefined;
    this.#waitedMs += decision.waitMs;
    return attempt.endedAt + decision.waitMs;
  }

  /** The caller left during a wait, so the retry that was decided never took place. */
  abandonWait(): void {
    const last = this.report.attempts.findLast((record) => !record.skipped);
    if (last) Object.assign(last, { decision: 'stop', why: 'deadline', waitMs: undefined });
  }

  /** Ends the report and the span, once. An attempt that is still under way counts as cancelled. */
  finish(endedAt: number = performance.now()): void {
    if (this.report.outcome) return;
    const { warnings } = this.runtime;
    warnings.guard('Reporting a call', () => {
      const last = this.#attempts.at(-1);
      if (last && this.report.attempts.filter((record) => !record.skipped).length < this.#attempts.length) {
        last.cancelled = !last.failure && !last.answer.complete;
        this.#record(last);
      }
      completeReport(this, endedAt);
      endCallSpan(this, endedAt);
    });
    this.report.outcome ??= 'ok';
    this.#done.resolve(this.report);
    this.runtime.callEnded(this);
  }

  #record(attempt: Attempt): AttemptRecord {
    const record = attemptRecord(this, attempt);
    this.report.attempts.push(record);
    return record;
  }

  #decide(attempt: Attempt, failure: LlmFailure, deadline: number): Decision {
    const { policy, expectations, hasIdempotencyKey } = this.subject;
    const now = performance.now();
    const onTarget = this.#attempts.filter((earlier) => earlier.target === attempt.target);
    const budget = this.runtime.budgets.get(attempt.target.key);
    const { status = 0 } = attempt;
    const refused = status >= 400 && status < 500 && status !== 408;
    this.#mayHaveActed ||= (policy.sideEffects ?? expectations.sideEffects) && attempt.sent && !refused;

    const situation: Situation = {
      failure,
      attempts: this.#attempts.length,
      attemptsOnTarget: onTarget.length,
      sameFailures: onTarget.filter((earlier) => earlier.failure?.category === failure.category).length,
      waitedMs: this.#waitedMs,
      remainingMs:
        failure.reason === 'total_timeout'
          ? 0
          : Math.min(deadline, this.startedAt + (this.timeouts?.totalMs ?? Number.POSITIVE_INFINITY)) - now,
      contentDelivered: attempt.delivered === true,
      mayHaveActed: this.#mayHaveActed,
      hasIdempotencyKey,
      budgetLeft: budget.hasRoom(now),
      fallback: 'unconfigured',
      random: Math.random(),
    };
    const decision = decide(policy, situation);
    if (decision.decision === 'retry' && drawsOnBudget(situation)) budget.countRetry(now);
    return decision;
  }
}
