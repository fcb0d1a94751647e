import type { JsonObject } from '@faultscope/core';
import type { CallPolicy } from '../config/resolve-policy.ts';
import type { Expectations } from '../formats/wire-format.ts';
import type { GenAiOperation } from '../intercept/endpoints.ts';
import type { Outgoing, Target } from './attempt.ts';

/** What is fixed about a call before its first attempt. */
export interface CallSubject {
  target: Target;
  policy: CallPolicy;
  operation: GenAiOperation;
  streaming: boolean;
  expectations: Expectations;
  hasIdempotencyKey: boolean;
  url?: URL;
  body?: JsonObject;
  /** The `performance.now()` at which the first attempt left, where that was before the call was made out. */
  sentAt?: number;
  /** The same request with another body. */
  withBody?(body: JsonObject): Outgoing;
  /** Credentials to keep out of messages. They are looked for only when there is a message. */
  secrets: (() => string[])[];
}
