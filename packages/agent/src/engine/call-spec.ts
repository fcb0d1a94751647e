import type { ErrorRule, JsonObject } from '@faultscope/core';
import type { CallPolicy } from '../config/policy.ts';
import type { Limits } from '../limits/limits.ts';
import type { Overrides } from '../limits/overrides.ts';
import type { Clock } from '../model/clock.ts';
import type { Expectations, GenAiOperation, LlmRequest } from '../model/request.ts';
import type { FallbackReadiness, Target } from '../model/target.ts';
import type { Warnings } from '../model/warnings.ts';
import type { Route } from '../routing/route.ts';

/** What is fixed about a call before its first attempt. */
export interface CallSpec {
  /** The one that the app asked for. */
  readonly target: Target;
  readonly route?: Route;
  readonly readiness?: FallbackReadiness;
  readonly policy: CallPolicy;
  readonly operation: GenAiOperation;
  readonly streaming: boolean;
  readonly expectations: Expectations;
  readonly hasIdempotencyKey: boolean;
  /** The request's body is a stream, so there can be no second attempt. */
  readonly sendsOnce?: boolean;
  /** Both are absent for a function given to `callWithRetry`. */
  readonly body?: JsonObject;
  readonly withBody?: (body: JsonObject) => LlmRequest;
}

/** What the engine needs from the process around it. */
export interface Engine {
  readonly clock: Clock;
  readonly limits: Limits;
  readonly overrides: Overrides;
  readonly warnings: Warnings;
  readonly rules?: readonly ErrorRule[];
}

export function hasSideEffects({ policy, expectations }: CallSpec): boolean {
  return policy.sideEffects ?? expectations.sideEffects;
}
