import {
  type AttemptRecord,
  asIdentifier,
  GEN_AI_ATTRIBUTES as GEN_AI,
  knownProviderNamed,
  LLM_ATTRIBUTES as LLM,
  MAX_ATTEMPTS_PER_CALL,
} from '@faultscope/core';
import { type Attributes, SpanStatusCode } from '@opentelemetry/api';
import type { FinishedCall } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import type { CallSpan } from './telemetry.ts';

/** A client can resend for an hour. How the call began and how it ended say the most. */
function firstAndLast(attempts: readonly AttemptRecord[]): readonly AttemptRecord[] {
  const half = MAX_ATTEMPTS_PER_CALL / 2;
  return attempts.length > MAX_ATTEMPTS_PER_CALL ? [...attempts.slice(0, half), ...attempts.slice(-half)] : attempts;
}

// Written out, as a loop over the names would turn the object into a hash table, which is slow to fill and to export.
function callAttributes({ report, operation, answer, url }: FinishedCall, run: Run | undefined): Attributes {
  const attributes: Attributes = {
    [LLM.schemaVersion]: report.schemaVersion,
    [LLM.provider]: report.provider,
    [LLM.model]: report.model,
    [LLM.requestedProvider]: report.requestedProvider,
    [LLM.requestedModel]: report.requestedModel,
    [LLM.operation]: report.operation,
    [LLM.operationType]: report.operationType,
    [LLM.outcome]: report.outcome,
    [LLM.errorCategory]: report.errorCategory,
    [LLM.inputTokensEstimated]: report.inputTokensEstimated,
    [LLM.outputTokensReceived]: report.outputTokensReceived,
    [LLM.streaming]: report.streaming,
    [LLM.fallbackUsed]: report.fallbackUsed,
    [LLM.downgraded]: report.downgraded,
    [LLM.retryCount]: Math.min(report.retryCount, MAX_ATTEMPTS_PER_CALL),
    [LLM.latencyMs]: report.latencyMs,
    [LLM.priority]: report.priority,
    [LLM.queuedMs]: report.queuedMs,
    [LLM.mode]: report.mode,
    [LLM.account]: report.account,
    [LLM.byok]: report.byok,
    [GEN_AI.operation]: operation,
    [GEN_AI.provider]: knownProviderNamed(report.provider)?.otelName ?? report.provider,
    [GEN_AI.requestModel]: report.requestedModel,
  };
  if (report.requestId !== undefined) attributes[LLM.requestId] = report.requestId;
  if (report.user !== undefined) attributes[LLM.user] = report.user;
  if (report.tenant !== undefined) attributes[LLM.tenant] = report.tenant;
  if (run?.name !== undefined && run.name !== report.operation) attributes[LLM.run] = run.name;
  if (run?.id !== undefined) attributes[LLM.runId] = run.id;
  if (report.fallbackTargets !== undefined) attributes[LLM.fallbackTargets] = JSON.stringify(report.fallbackTargets);
  if (report.requestedClass !== undefined) attributes[LLM.requestedClass] = report.requestedClass;
  if (report.servedClass !== undefined) attributes[LLM.servedClass] = report.servedClass;
  if (report.firstContentMs !== undefined) attributes[LLM.firstContentMs] = report.firstContentMs;
  if (report.queueReason !== undefined) attributes[LLM.queueReason] = report.queueReason;
  if (report.rateLimits !== undefined) attributes[LLM.rateLimits] = JSON.stringify(report.rateLimits);
  if (report.fallbackReady !== undefined) attributes[LLM.fallbackReady] = report.fallbackReady;
  if (report.fallbackBlocker !== undefined) attributes[LLM.fallbackBlocker] = report.fallbackBlocker;
  if (report.key !== undefined) attributes[LLM.key] = report.key;
  if (report.errorReason !== undefined) attributes[LLM.errorReason] = report.errorReason;
  if (report.errorMessage !== undefined) attributes[LLM.errorMessage] = report.errorMessage;
  if (report.repaired !== undefined) attributes[LLM.repaired] = report.repaired;
  if (report.inspectionAbandoned !== undefined) attributes[LLM.inspectionAbandoned] = report.inspectionAbandoned;
  if (report.errorCategory !== 'none') attributes['error.type'] = report.errorCategory;
  if (report.attempts.some((record) => record.category || record.skipped))
    attributes[LLM.attempts] = JSON.stringify(firstAndLast(report.attempts));

  const [model, id, finishReason] = [answer?.model, answer?.id, answer?.finishReason].map(asIdentifier);
  if (model) attributes[GEN_AI.responseModel] = model;
  if (id) attributes[GEN_AI.responseId] = id;
  if (finishReason) attributes[GEN_AI.finishReasons] = [finishReason];
  if (answer?.inputTokens !== undefined) attributes[GEN_AI.inputTokens] = answer.inputTokens;
  if (answer?.outputTokens !== undefined && answer.complete) attributes[GEN_AI.outputTokens] = answer.outputTokens;
  if (answer?.cacheReadTokens !== undefined) attributes[GEN_AI.cacheReadTokens] = answer.cacheReadTokens;
  if (answer?.cacheWriteTokens !== undefined)
    attributes[GEN_AI.cacheWriteTokens] = attributes[GEN_AI.cacheCreationTokens] = answer.cacheWriteTokens;
  if (answer?.cacheWrite1hTokens) attributes[LLM.cacheWrite1hTokens] = answer.cacheWrite1hTokens;

  if (!url) return attributes;
  attributes['server.address'] = url.hostname;
  attributes['server.port'] = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
  return attributes;
}

export function endCallSpan(span: CallSpan, call: FinishedCall, run: Run | undefined): void {
  const { errorCategory, errorMessage } = call.report;
  const status =
    errorCategory === 'none' ? { code: SpanStatusCode.UNSET } : { code: SpanStatusCode.ERROR, message: errorMessage };
  // From the wall clock: the monotonic one drifts from it in a long-lived or frozen process.
  span.end(callAttributes(call, run), status, Date.now() - call.endedMsAgo);
}
