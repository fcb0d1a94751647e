import {
  type AttemptRecord,
  type CallOutcome,
  estimateInputTokens,
  inferOperationType,
  isMalformedOutput,
  SPAN_SCHEMA_VERSION,
  scrubMessage,
} from '@faultscope/core';
import type { Attempt } from './attempt.ts';
import type { Call } from './call.ts';
import { liveStreamState } from './live-stream-state.ts';
import type { CallReport } from './report.ts';
import type { CallSubject } from './subject.ts';

export function openReport(
  subject: CallSubject,
  done: Promise<CallReport>,
  current: () => Attempt | undefined,
): CallReport {
  const { target, policy, expectations, streaming } = subject;
  const report: Omit<CallReport, 'done'> = {
    provider: target.provider,
    model: target.model,
    operation: policy.name ?? subject.operation,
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
    requestedClass: target.listed?.className,
    downgraded: false,
    mode: policy.mode === 'observe' ? 'observe' : 'enforce',
    account: policy.account ?? 'default',
    byok: policy.byok ?? false,
    schemaVersion: SPAN_SCHEMA_VERSION,
    attempts: [],
  };
  if (streaming) report.stream = liveStreamState(current);
  // Hidden, so that a report can be logged or cloned as plain data.
  return Object.defineProperty(report, 'done', { value: done }) as CallReport;
}

export function attemptRecord({ subject, startedAt }: Call, attempt: Attempt): AttemptRecord {
  const { target, failure, answer, status } = attempt;
  const record: AttemptRecord = {
    provider: target.provider,
    model: target.model,
    status,
    requestId: attempt.requestId,
    startMs: Math.round(attempt.startedAt - startedAt),
    durationMs: Math.round((attempt.endedAt ?? performance.now()) - attempt.startedAt),
  };
  if (failure) {
    record.category = failure.category;
    record.reason = failure.reason;
    record.message = scrubMessage(failure.message, {
      body: subject.body,
      answer: answer.text,
      secrets: subject.secrets.flatMap((find) => find()),
    });
  }
  // A request that was turned away used no tokens.
  if (answer.hasContent || answer.inputTokens !== undefined) {
    record.inputTokens = answer.inputTokens ?? estimateInputTokens(subject.body);
    record.outputTokens = answer.receivedTokens;
    if (answer.inputTokens === undefined || record.outputTokens !== (answer.outputTokens ?? 0))
      record.tokensEstimated = true;
  }
  return record;
}

function outcomeOf(attempt: Attempt, report: CallReport): CallOutcome {
  if (attempt.cancelled) return 'cancelled';
  if (!attempt.failure || attempt.repaired) return report.attempts.some((record) => record.category) ? 'rescued' : 'ok';
  const wholeButWrong = attempt.answer.complete && isMalformedOutput(attempt.failure.category);
  return attempt.delivered && attempt.answer.hasContent && !wholeButWrong ? 'partial' : 'failed';
}

export function completeReport(call: Call, endedAt: number): void {
  const { report, subject, attemptForApp: attempt } = call;
  if (!attempt) return;
  const { target, answer, failure } = attempt;
  const made = report.attempts.filter((record) => !record.skipped);
  report.outcome = outcomeOf(attempt, report);
  report.provider = target.provider;
  report.model = target.model;
  report.fallbackUsed = target.key !== subject.target.key;
  report.servedClass = target.listed?.className;
  report.downgraded = target.downgraded ?? false;
  report.retryCount = made.length - 1;
  report.latencyMs = Math.round(endedAt - call.startedAt);
  report.inputTokensEstimated = answer.inputTokens ?? estimateInputTokens(subject.body);
  report.outputTokensReceived = answer.receivedTokens;
  report.requestId = attempt.requestId;
  if (attempt.firstContentAt !== undefined) report.firstContentMs = Math.round(attempt.firstContentAt - call.startedAt);
  if (attempt.repaired) report.repaired = true;
  if (attempt.inspectionAbandoned) report.inspectionAbandoned = true;
  if (failure && !attempt.repaired) {
    report.errorCategory = failure.category;
    report.errorReason = failure.reason;
    report.errorMessage = made.findLast(
      (record) => record.provider === target.provider && record.model === target.model,
    )?.message;
  }
  // A plain copy lets go of the call, and with it the prompt.
  if (report.stream) report.stream = { ...report.stream };
}
