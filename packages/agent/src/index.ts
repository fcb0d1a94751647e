import { installFetchWrapper } from './intercept/fetch-wrapper.ts';

export type {
  AgentMode,
  AttemptRecord,
  CallOutcome,
  LlmErrorCategory,
  LlmFailure,
  LlmOperationType,
  SkipReason,
  StopReason,
  WireApi,
} from '@faultscope/core';
export { shouldRetry } from '@faultscope/core';
export { type Agent, register } from './agent.ts';
export type { CallReport, StreamState } from './call/report.ts';
export { type CallWithRetryOptions, callWithRetry } from './call-with-retry.ts';
export type * from './config/options.ts';
export { classifyLlmError, type LlmResponse } from './inspect/classify-llm-error.ts';
export { LlmCallError } from './llm-call-error.ts';
export { type Operation, withOperation } from './operation.ts';

installFetchWrapper();
