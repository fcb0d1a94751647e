import type { LlmFailure } from '@faultscope/core';
import type { Timeouts } from '../config/options.ts';
import type { Route, Skip } from '../fallback/route.ts';
import { Answer } from '../formats/answer.ts';
import { listCall, type Scope } from '../operation.ts';
import type { Runtime } from '../runtime.ts';
import { endCallSpan } from '../telemetry/call-span.ts';
import type { CallSpan } from '../telemetry/telemetry.ts';
import type { Attempt } from './attempt.ts';
import { attemptRecord, completeReport, openReport } from './build-report.ts';
import type { CallReport } from './report.ts';
import { Steering } from './steering.ts';
import type { CallSubject } from './subject.ts';

/** One app-level call: the record of its attempts, and its report. */
export class Call {
  readonly runtime: Runtime;
  readonly subject: CallSubject;
  readonly report: CallReport;
  readonly span: CallSpan;
  readonly startedAt: number;
  readonly attempts: Attempt[] = [];
  readonly #done = Promise.withResolvers<CallReport>();
  readonly #steering: Steering;

  constructor(runtime: Runtime, subject: CallSubject, scope: Scope | undefined) {
    this.runtime = runtime;
    this.subject = subject;
    this.startedAt = subject.sentAt ?? performance.now();
    this.#steering = new Steering(this);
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

  /** The last attempt if it has an answer to give. When every target has failed, the failure of the one that the app asked for. */
  get attemptForApp(): Attempt | undefined {
    const last = this.attempts.at(-1);
    if (!last?.failure || last.delivered || last.answer.complete) return last;
    return this.attempts.findLast((attempt) => attempt.target.key === this.subject.target.key) ?? last;
  }

  async takeRoute(route: Promise<Route>): Promise<void> {
    this.#recordSkips(await this.#steering.start(await route));
  }

  beginAttempt(): Attempt {
    const attempt: Attempt = {
      target: this.#steering.target,
      startedAt: (this.attempts.length === 0 && this.subject.sentAt) || performance.now(),
      answer: new Answer(),
      sent: true,
    };
    this.#steering.attemptStarted(attempt);
    this.attempts.push(attempt);
    return attempt;
  }

  /** Records the attempt, and returns its failure if the policy has one to decide on. */
  endAttempt(attempt: Attempt): LlmFailure | undefined {
    if (this.report.outcome) return undefined;
    attempt.endedAt ??= performance.now();
    this.#record(attempt);
    this.#steering.attemptEnded(attempt);
    return attempt.repaired ? undefined : attempt.failure;
  }

  /** The time for the attempt after this failed one, or undefined when there is to be none. */
  async planNext(attempt: Attempt, failure: LlmFailure, deadline: number): Promise<number | undefined> {
    const record = this.report.attempts.at(-1) ?? {};
    const { decision, skips } = await this.#steering.afterFailure(attempt, failure, deadline);
    Object.assign(record, decision);
    this.#recordSkips(skips);
    if (decision.decision === 'stop' || !this.enforcing) return undefined;
    return (attempt.endedAt ?? performance.now()) + (decision.decision === 'retry' ? decision.waitMs : 0);
  }

  /** The caller left during a wait, so the step that was decided never took place. */
  abandonWait(): void {
    const last = this.report.attempts.findLast((record) => !record.skipped);
    if (last) Object.assign(last, { decision: 'stop', why: 'deadline', waitMs: undefined });
  }

  /** Ends the report and the span, once. An attempt that is still under way counts as cancelled. */
  finish(endedAt: number = performance.now()): void {
    if (this.report.outcome) return;
    this.runtime.warnings.guard('Reporting a call', () => {
      const last = this.attempts.at(-1);
      if (last && this.report.attempts.filter((record) => !record.skipped).length < this.attempts.length) {
        last.cancelled = !last.failure && !last.answer.complete;
        this.#record(last);
      }
      completeReport(this, endedAt);
      endCallSpan(this, endedAt);
    });
    this.report.outcome ??= 'cancelled';
    this.#done.resolve(this.report);
    this.runtime.callEnded(this);
  }

  #record(attempt: Attempt): void {
    this.report.attempts.push(attemptRecord(this, attempt));
  }

  #recordSkips(skips: readonly Skip[]): void {
    const startMs = Math.round(performance.now() - this.startedAt);
    for (const skip of skips) this.report.attempts.push({ ...skip, startMs, durationMs: 0 });
  }
}
