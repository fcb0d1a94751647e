import { type AttemptRecord, asIdentifier, estimateInputTokens, type LlmFailure, scrubMessage } from '@faultscope/core';
import type { LlmRequest } from '../model/request.ts';
import type { Attempt } from './history.ts';

/** All that could be a credential: behind a gateway, a request carries the gateway's as well as the provider's. */
function secretsOf({ headers, url, credential, secrets = [] }: LlmRequest): string[] {
  const others = [...headers, ...url.searchParams].filter(([name]) => /auth|key|token|secret/i.test(name));
  return [credential, ...secrets, ...others.map(([, value]) => value.replace(/^(bearer|basic) /i, ''))];
}

function scrubbed({ message }: LlmFailure, { target, result: { request, answer } }: Attempt): string {
  const toolArguments = [...(answer?.toolCalls.values() ?? [])].map((call) => call.arguments);
  return scrubMessage(message, {
    body: request?.body,
    answer: [answer?.text ?? '', ...toolArguments].join('\n'),
    publicNames: [target.model, request?.url.hostname ?? ''],
    secrets: request ? secretsOf(request) : [],
  });
}

/** An attempt's entry in `llm.attempts`. */
export function attemptRecord(attempt: Attempt, callStartedAt: number, withMessage: boolean): AttemptRecord {
  const { target, result } = attempt;
  const { answer, request } = result;
  const record: AttemptRecord = {
    provider: target.provider,
    model: target.model,
    status: result.status,
    requestId: asIdentifier(result.requestId),
    startMs: Math.round(attempt.startedAt - callStartedAt),
    durationMs: Math.round(attempt.endedAt - attempt.startedAt),
  };
  if (target.adjusted?.length) record.adjusted = [...target.adjusted];
  if (attempt.key) record.key = attempt.key.position;
  const failure = result.kind === 'failure' ? result.failure : result.kind === 'answer' ? result.repaired : undefined;
  if (failure) {
    record.category = failure.category;
    record.reason = failure.reason;
    if (failure.statusOnly) record.statusOnly = true;
    if (withMessage) record.message = scrubbed(failure, attempt);
  }
  // A request that was turned away used no tokens.
  if (answer && (answer.hasContent || answer.inputTokens !== undefined)) {
    record.inputTokens = answer.inputTokens ?? estimateInputTokens(request?.body);
    record.outputTokens = answer.receivedTokens;
    if (answer.model) record.responseModel = asIdentifier(answer.model);
    if (answer.cacheReadTokens) record.cacheReadTokens = answer.cacheReadTokens;
    if (answer.cacheWriteTokens) record.cacheWriteTokens = answer.cacheWriteTokens;
    if (answer.cacheWrite1hTokens) record.cacheWrite1hTokens = answer.cacheWrite1hTokens;
    if (answer.inputTokens === undefined || record.outputTokens !== (answer.outputTokens ?? 0))
      record.tokensEstimated = true;
  }
  return record;
}
