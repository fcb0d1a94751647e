import type { LlmErrorCategory } from './taxonomy.ts';

export const OUTCOMES = ['ok', 'rescued', 'partial', 'failed', 'cancelled'] as const;
export type CallOutcome = (typeof OUTCOMES)[number];

export const MODES = ['enforce', 'observe', 'off'] as const;
export type AgentMode = (typeof MODES)[number];

export type StopReason =
  | 'permanent'
  | 'operation_type'
  | 'side_effects'
  | 'content_delivered'
  | 'wait_too_long'
  | 'attempts_spent'
  | 'budget_spent'
  | 'deadline'
  | 'pinned'
  | 'no_compatible_target';

export type SkipReason =
  | 'circuit_open'
  | 'no_credential'
  | 'no_tools'
  | 'no_json_schema'
  | 'no_vision'
  | 'context_window'
  | 'same_account'
  | 'byok'
  | 'untranslatable'
  | 'provider_state';

/** The longest `llm.attempts` that any server takes. */
export const MAX_ATTEMPTS_PER_CALL = 64;

/** One entry of `llm.attempts`: a request that was made, or a target that was passed over. */
export interface AttemptRecord {
  provider: string;
  model: string;
  /** Milliseconds after the call began. */
  startMs: number;
  durationMs: number;
  status?: number;
  category?: LlmErrorCategory;
  reason?: string;
  message?: string;
  requestId?: string;
  inputTokens?: number;
  outputTokens?: number;
  /** Set when a token count above is ours, not the provider's. */
  tokensEstimated?: boolean;
  decision?: 'retry' | 'fallback' | 'stop';
  /** `client_resend` goes with a retry that the client made, where the agent had stopped. */
  why?: StopReason | SkipReason | 'client_resend';
  waitMs?: number;
  skipped?: boolean;
}
