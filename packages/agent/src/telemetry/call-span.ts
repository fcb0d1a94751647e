import { GEN_AI_ATTRIBUTES as GEN_AI, knownProviderNamed, LLM_ATTRIBUTES } from '@faultscope/core';
import { type Attributes, SpanStatusCode } from '@opentelemetry/api';
import type { Call } from '../call/call.ts';

const REPORT_FIELDS = Object.entries(LLM_ATTRIBUTES) as [keyof typeof LLM_ATTRIBUTES, string][];

function callAttributes({ report, subject, attemptForApp }: Call): Attributes {
  const attributes: Attributes = {};
  const set = (name: string, value: Attributes[string]): void => {
    if (value !== undefined) attributes[name] = value;
  };
  for (const [field, name] of REPORT_FIELDS) if (field !== 'attempts') set(name, report[field]);
  if (report.attempts.some((record) => record.category || record.skipped))
    set(LLM_ATTRIBUTES.attempts, JSON.stringify(report.attempts));

  const answer = attemptForApp?.answer;
  set(GEN_AI.operation, subject.operation);
  set(GEN_AI.provider, knownProviderNamed(report.provider)?.otelName ?? report.provider);
  set(GEN_AI.requestModel, report.requestedModel);
  set(GEN_AI.responseModel, answer?.model);
  set(GEN_AI.responseId, answer?.id);
  set(GEN_AI.finishReasons, answer?.finishReason ? [answer.finishReason] : undefined);
  set(GEN_AI.inputTokens, answer?.inputTokens);
  set(GEN_AI.outputTokens, answer?.complete ? answer.outputTokens : undefined);
  set(GEN_AI.cacheReadTokens, answer?.cacheReadTokens);
  set(GEN_AI.cacheWriteTokens, answer?.cacheWriteTokens);
  const url = attemptForApp?.target.outgoing?.url ?? subject.url;
  set('server.address', url?.hostname);
  set('server.port', url && Number(url.port || (url.protocol === 'https:' ? 443 : 80)));
  if (report.errorCategory !== 'none') set('error.type', report.errorCategory);
  return attributes;
}

export function endCallSpan(call: Call, endedAt: number): void {
  const { span, report } = call;
  span.setAttributes(callAttributes(call));
  if (report.errorCategory !== 'none') span.setStatus({ code: SpanStatusCode.ERROR, message: report.errorMessage });
  // From the wall clock: the monotonic one drifts from it in a long-lived or frozen process.
  span.end(Date.now() - (performance.now() - endedAt));
}
