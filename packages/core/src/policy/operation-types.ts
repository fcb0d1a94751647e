import type { Priority } from '../call-record.ts';

export const OPERATION_TYPES = [
  'simple_completion',
  'structured_output',
  'streaming_chat',
  'tool_calling_agent',
  'background_batch_job',
] as const;
export type LlmOperationType = (typeof OPERATION_TYPES)[number];

export interface OperationRules {
  retriesRateLimit: boolean;
  timeoutRetries: number;
  maxAttempts: number;
  /** All waits of one call together. */
  maxWaitMs: number;
}

const STANDARD: OperationRules = { retriesRateLimit: true, timeoutRetries: 1, maxAttempts: 4, maxWaitMs: 60_000 };

const RULES: Record<LlmOperationType, OperationRules> = {
  simple_completion: STANDARD,
  structured_output: STANDARD,
  streaming_chat: { retriesRateLimit: false, timeoutRetries: 1, maxAttempts: 4, maxWaitMs: 10_000 },
  tool_calling_agent: { retriesRateLimit: false, timeoutRetries: 0, maxAttempts: 4, maxWaitMs: 60_000 },
  background_batch_job: { retriesRateLimit: true, timeoutRetries: 1, maxAttempts: 5, maxWaitMs: 600_000 },
};

/** Only a declared type narrows retries: an app that merely adds the agent keeps what its SDK gave it. */
export function rulesFor(declared: LlmOperationType | undefined): OperationRules {
  return declared ? RULES[declared] : STANDARD;
}

export function priorityOf(policy: { type?: LlmOperationType; priority?: Priority }): Priority {
  return policy.priority ?? (policy.type === 'background_batch_job' ? 'low' : 'normal');
}

export function inferOperationType(request: { tools: boolean; json: boolean; streaming: boolean }): LlmOperationType {
  if (request.tools) return 'tool_calling_agent';
  if (request.json) return 'structured_output';
  return request.streaming ? 'streaming_chat' : 'simple_completion';
}
