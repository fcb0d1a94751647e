import { installFetchWrapper } from './hosts/fetch-wrapper.ts';

export type {
  AgentMode,
  AttemptRecord,
  CallOutcome,
  ErrorRule,
  LlmErrorCategory,
  LlmFailure,
  LlmOperationType,
  Priority,
  QueueReason,
  RateLimit,
  SkipReason,
  StopReason,
  WireApi,
} from '@faultscope/core';
export { shouldRetry } from '@faultscope/core';
export { callWithRetry, register } from './agent.ts';
export type * from './config/options.ts';
export type { CallWithRetryOptions } from './hosts/call-with-retry.ts';
export type { Agent } from './hosts/registration.ts';
export { type Operation, withOperation } from './hosts/with-operation.ts';
export { LlmCallError } from './http/llm-call-error.ts';
export { classifyLlmError, type LlmResponse } from './inspect/classify-llm-error.ts';
export type { CallReport, StreamState } from './model/report.ts';
export type { ProviderLimits } from './model/target.ts';

installFetchWrapper();
