import {
  type AttemptRecord,
  asIdentifier,
  type CallOutcome,
  estimateInputTokens,
  inferOperationType,
  isMalformedOutput,
  MAX_ID_LENGTH,
  priorityOf,
  SPAN_SCHEMA_VERSION,
} from '@faultscope/core';
import type { AttemptFacts, AttemptResult } from '../model/attempt.ts';
import type { CallReport, FinishedCall } from '../model/report.ts';
import type { Skip } from '../model/target.ts';
import { attemptRecord } from './attempt-record.ts';
import type { CallSpec, Engine } from './call-spec.ts';
import { type Attempt, attemptForApp } from './history.ts';
import { liveStreamState } from './live-stream-state.ts';
import type { Queued } from './queueing.ts';

/** Where a call's report goes: its span, its operations, the app's `onCall`. */
export interface ReportSink {
  readonly errorMessages: boolean;
  opened(report: CallReport): void;
  closed(call: FinishedCall): void;
}

type Decided = Pick<AttemptRecord, 'decision' | 'why' | 'waitMs'>;

const ownId = (id: string | number | null | undefined): string => String(id ?? '').slice(0, MAX_ID_LENGTH);

function blankReport({ target, policy, expectations, streaming, operation }: CallSpec): Omit<CallReport, 'done'> {
  return {
    provider: target.provider,
    model: target.model,
    operation: policy.name ?? operation,
    operationType:
      policy.type ??
      inferOperationType({ tools: expectations.offersTools, json: Boolean(expectations.json), streaming }),
    errorCategory: 'none',
    inputTokensEstimated: 0,
    outputTokensReceived: 0,
    streaming,
    fallbackUsed: false,
    retryCount: 0,
    latencyMs: 0,
    requestedProvider: target.provider,
    requestedModel: target.model,
    requestedClass: target.className,
    downgraded: false,
    priority: priorityOf(policy),
    queuedMs: 0,
    mode: policy.mode === 'observe' ? 'observe' : 'enforce',
    account: policy.account ?? 'default',
    byok: policy.byok ?? false,
    schemaVersion: SPAN_SCHEMA_VERSION,
    attempts: [],
  };
}

function outcomeOf(result: AttemptResult, records: readonly AttemptRecord[]): CallOutcome {
  if (result.kind === 'cancelled') return 'cancelled';
  if (result.kind === 'answer') return records.some((record) => record.category) ? 'rescued' : 'ok';
  const { category } = result.failure;
  const wholeButWrong = result.whole && (isMalformedOutput(category) || /^(invalid_request|unknown)$/.test(category));
  return result.delivered && result.answer?.hasContent && !wholeButWrong ? 'partial' : 'failed';
}

/** Writes one call's report. Once that is closed, whatever else it is told is ignored. */
export class Recorder {
  readonly #spec: CallSpec;
  readonly #engine: Engine;
  readonly #sink: ReportSink;
  readonly #startedAt: number;
  readonly #report: CallReport;
  readonly #done = Promise.withResolvers<CallReport>();
  readonly #made: { attempt: Attempt; record: AttemptRecord }[] = [];
  #longestQueueMs = 0;
  /** Time in the queue that the next entry of `attempts` is to carry. */
  #unlistedQueue: Pick<AttemptRecord, 'queuedMs' | 'queueReason'> | undefined;

  constructor(spec: CallSpec, engine: Engine, sink: ReportSink, current: () => AttemptFacts | undefined) {
    this.#spec = spec;
    this.#engine = engine;
    this.#sink = sink;
    this.#startedAt = engine.clock.now();
    const report = blankReport(spec);
    const { readiness } = spec;
    if (readiness) report.fallbackReady = readiness.ready;
    if (readiness?.ready) report.fallbackTargets = readiness.targets;
    const [user, tenant] = [ownId(spec.policy.user), ownId(spec.policy.tenant)];
    if (user) report.user = user;
    if (tenant) report.tenant = tenant;
    if (readiness?.ready === false)
      report.fallbackBlocker = sink.errorMessages ? `${readiness.why}: ${readiness.message}` : readiness.why;
    if (spec.streaming) report.stream = liveStreamState(current);
    // Hidden, so that a report can be logged or cloned as plain data.
    this.#report = Object.defineProperty(report, 'done', { value: this.#done.promise }) as CallReport;
    sink.opened(this.#report);
  }

  get isClosed(): boolean {
    return this.#report.outcome !== undefined;
  }

  attempted(attempt: Attempt): void {
    if (this.isClosed) return;
    const record = attemptRecord(attempt, this.#startedAt, this.#sink.errorMessages);
    this.#made.push({ attempt, record });
    this.#list(record);
  }

  queued({ ms, reason }: Queued): void {
    const queuedMs = Math.round(ms);
    if (this.isClosed || queuedMs === 0) return;
    this.#report.queuedMs += queuedMs;
    if (ms > this.#longestQueueMs) this.#report.queueReason = reason;
    this.#longestQueueMs = Math.max(this.#longestQueueMs, ms);
    this.#unlistedQueue = { queuedMs: queuedMs + (this.#unlistedQueue?.queuedMs ?? 0), queueReason: reason };
  }

  /** The last attempt has turned out to have ended in another way. */
  corrected(attempt: Attempt): void {
    const last = this.#made.at(-1);
    if (this.isClosed || !last) return;
    last.attempt = attempt;
    Object.assign(last.record, attemptRecord(attempt, this.#startedAt, this.#sink.errorMessages));
  }

  /** What followed the last attempt. It replaces what was recorded before. */
  decided(decided: Decided): void {
    const record = this.#made.at(-1)?.record;
    if (this.isClosed || !record) return;
    delete record.why;
    delete record.waitMs;
    Object.assign(record, decided);
  }

  skipped(skips: readonly Skip[]): void {
    if (this.isClosed) return;
    const startMs = Math.round(this.#engine.clock.now() - this.#startedAt);
    for (const { message, ...skip } of skips)
      this.#list({
        ...skip,
        ...(message && this.#sink.errorMessages && { message }),
        startMs,
        durationMs: 0,
      });
  }

  close(endedAt: number): void {
    if (this.isClosed) return;
    const report = this.#report;
    const attempt = attemptForApp(
      this.#made.map((made) => made.attempt),
      this.#spec.target,
    );
    report.latencyMs = Math.round(endedAt - this.#startedAt);
    if (attempt) this.#engine.warnings.guard('Reporting a call', () => this.#complete(attempt));
    report.outcome ??= 'cancelled';
    // A plain copy lets go of the call, and with it the prompt.
    if (report.stream) report.stream = { ...report.stream };
    this.#done.resolve(report);
    this.#sink.closed({
      report,
      operation: this.#spec.operation,
      answer: attempt?.result.answer,
      url: attempt?.result.request?.url,
      endedMsAgo: this.#engine.clock.now() - endedAt,
    });
  }

  #list(record: AttemptRecord): void {
    // A key is passed over before the wait for another.
    const followsQueue = !record.skipped || record.why === 'queue_too_long';
    this.#report.attempts.push(followsQueue ? Object.assign(record, this.#unlistedQueue) : record);
    if (followsQueue) this.#unlistedQueue = undefined;
  }

  #complete(attempt: Attempt): void {
    const report = this.#report;
    const { target, result } = attempt;
    const { answer, firstContentAt } = result;
    report.outcome = outcomeOf(result, report.attempts);
    report.provider = target.provider;
    report.model = target.model;
    report.fallbackUsed = target.key !== this.#spec.target.key;
    report.servedClass = target.className;
    report.downgraded = target.downgraded ?? false;
    report.retryCount = this.#made.length - 1;
    report.inputTokensEstimated = answer?.inputTokens ?? estimateInputTokens(result.request?.body);
    report.outputTokensReceived = answer?.receivedTokens ?? 0;
    report.requestId = asIdentifier(result.requestId);
    if (firstContentAt !== undefined) report.firstContentMs = Math.round(firstContentAt - this.#startedAt);
    if (result.rateLimits?.length) report.rateLimits = result.rateLimits;
    if (attempt.key) report.key = attempt.key.position;
    if (result.inspectionAbandoned) report.inspectionAbandoned = true;
    if (result.kind === 'answer' && result.repaired) report.repaired = true;
    if (result.kind !== 'failure') return;
    report.errorCategory = result.failure.category;
    report.errorReason = result.failure.reason;
    report.errorMessage = this.#made.find((made) => made.attempt === attempt)?.record.message;
  }
}
