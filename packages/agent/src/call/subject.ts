import type { CallPolicy } from '../config/resolve-policy.ts';
import type { Expectations } from '../formats/wire-format.ts';
import type { GenAiOperation } from '../intercept/endpoints.ts';
import type { Target } from './attempt.ts';

/** What is fixed about a call before its first attempt. */
export interface CallSubject {
  target: Target;
  policy: CallPolicy;
  operation: GenAiOperation;
  streaming: boolean;
  expectations: Expectations;
  hasIdempotencyKey: boolean;
  url?: URL;
  body?: unknown;
  /** Credentials to keep out of messages. */
  secrets: string[];
}
