import type { AttemptRecord, CallOutcome, LlmErrorCategory, LlmOperationType } from '@faultscope/core';

/** The progress of a streamed answer. It never leaves the process. */
export interface StreamState {
  readonly requestId: string | undefined;
  /** Epoch milliseconds. */
  readonly startedAt: number;
  readonly receivedTokens: number;
  readonly partialText: string;
  readonly completed: boolean;
}

/** A call's `llm.*` span attributes in camelCase. */
export interface CallReport {
  provider: string;
  model: string;
  operation: string;
  operationType: LlmOperationType;
  errorCategory: LlmErrorCategory | 'none';
  errorReason?: string;
  errorMessage?: string;
  inputTokensEstimated: number;
  outputTokensReceived: number;
  streaming: boolean;
  fallbackUsed: boolean;
  retryCount: number;
  latencyMs: number;
  /** Undefined until the call is done. */
  outcome?: CallOutcome;
  requestedProvider: string;
  requestedModel: string;
  requestedClass?: string;
  servedClass?: string;
  downgraded: boolean;
  firstContentMs?: number;
  mode: 'enforce' | 'observe';
  account: string;
  byok: boolean;
  requestId?: string;
  repaired?: boolean;
  inspectionAbandoned?: boolean;
  schemaVersion: number;
  attempts: AttemptRecord[];
  stream?: StreamState;
  /** Resolves, and never rejects, once the report is final. */
  readonly done: Promise<CallReport>;
}
