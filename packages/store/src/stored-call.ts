import type { AttemptRecord, CallOutcome, LlmErrorCategory } from '@faultscope/core';

/** A call as the API shows it: its `llm.*` attributes without the prefix. */
export interface StoredCall {
  trace_id: string;
  span_id: string;
  parent_span_id: string;
  /** When the call ended, in ISO 8601. */
  time: string;
  /** `agent`, or `observed` for a span from other instrumentation. */
  source: 'agent' | 'observed';
  environment: string;
  service: string;
  release: string;
  account: string;
  byok: boolean;
  mode: string;
  operation: string;
  operation_type: string;
  streaming: boolean;
  outcome: CallOutcome;
  requested_provider: string;
  requested_model: string;
  requested_class: string;
  provider: string;
  model: string;
  served_class: string;
  /** The model that the provider says it served. */
  response_model: string;
  response_id: string;
  request_id: string;
  fallback_used: boolean;
  downgraded: boolean;
  repaired: boolean;
  inspection_abandoned: boolean;
  error_category: LlmErrorCategory | 'none';
  error_reason: string;
  error_message: string;
  retry_count: number;
  latency_ms: number;
  first_content_ms: number | null;
  input_tokens_estimated: number;
  output_tokens_received: number;
  schema_version: number;
  attempts: AttemptRecord[];
}

/** A call on its way in. `attempts` is empty when its only attempt succeeded. */
export interface IncomingCall extends Omit<StoredCall, 'time'> {
  endMs: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

export interface HttpSpan {
  trace_id: string;
  span_id: string;
  parent_span_id: string;
  endMs: number;
  method: string;
  url: string;
  status: number;
  error: string;
  duration_ms: number;
}

/** The attempt of a call that needed no list of them. */
export function onlyAttempt(call: Omit<StoredCall, 'time' | 'attempts'>): AttemptRecord {
  const failed = call.error_category !== 'none';
  const usedTokens = !failed || call.output_tokens_received > 0;
  return {
    provider: call.provider,
    model: call.model,
    startMs: 0,
    durationMs: call.latency_ms,
    requestId: call.request_id || undefined,
    inputTokens: usedTokens ? call.input_tokens_estimated : undefined,
    outputTokens: usedTokens ? call.output_tokens_received : undefined,
    ...(call.error_category !== 'none' && {
      category: call.error_category,
      reason: call.error_reason,
      message: call.error_message,
    }),
  };
}
