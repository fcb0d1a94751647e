import type { IncomingCall } from '../stored-call.ts';

export const IDENTITY_COLUMNS = [
  'trace_id',
  'span_id',
  'parent_span_id',
  'source',
  'service',
  'requested_model',
  'response_id',
  'outcome',
  'fallback_used',
  'latency_ms',
] as const;

/** What it takes to tell whether two spans record one call. */
export type CallIdentity = Pick<IncomingCall, (typeof IDENTITY_COLUMNS)[number] | 'endMs'>;

/** How far apart two spans of one call can start, and end. */
export const START_SLACK_MS = 500;
export const END_SLACK_MS = 60_000;
const RESEND_WITHIN_MS = 10_000;
const LOCAL_ANSWER_MS = 100;

export const startOf = (call: CallIdentity): number => call.endMs - call.latency_ms;

/** Some servers number their answers with a few random digits. */
export const hasUsableResponseId = ({ response_id }: CallIdentity): boolean => /^[\w-]{16,80}$/.test(response_id);

// A translated answer reaches the app under another id.
const canCompareIds = (observed: CallIdentity, other: CallIdentity): boolean =>
  hasUsableResponseId(observed) && hasUsableResponseId(other) && !other.fallback_used;

/** Whether a span from other instrumentation records a call that another span, the agent's or not, already stands for. */
export function isSameCall(observed: CallIdentity, other: CallIdentity): boolean {
  if (Math.abs(observed.endMs - other.endMs) > END_SLACK_MS) return false;
  const sameTrace = observed.trace_id === other.trace_id;
  if (sameTrace && (other.parent_span_id === observed.span_id || observed.parent_span_id === other.span_id))
    return true;
  if (canCompareIds(observed, other)) return observed.response_id === other.response_id;
  // An SDK's resend gets a span of its own, although the agent answers it from memory.
  return (
    sameTrace &&
    other.source === 'agent' &&
    observed.requested_model === other.requested_model &&
    observed.outcome === 'failed' &&
    other.outcome === 'failed' &&
    Math.abs(startOf(observed) - other.endMs) < RESEND_WITHIN_MS &&
    (observed.service === other.service || observed.latency_ms < LOCAL_ANSWER_MS)
  );
}

/** For spans with nothing to tie them together. It is a guess, so each of the agent's spans may stand for only one. */
function looksLikeSameCall(observed: CallIdentity, own: CallIdentity): boolean {
  return (
    own.source === 'agent' &&
    observed.service === own.service &&
    observed.parent_span_id === own.parent_span_id &&
    observed.requested_model === own.requested_model &&
    (observed.outcome === 'failed') === (own.outcome === 'failed') &&
    Math.abs(startOf(observed) - startOf(own)) <= START_SLACK_MS &&
    !canCompareIds(observed, own)
  );
}

/** Each of `observed` that one of `others` stands for, with that one. */
export function pairUp<Call extends CallIdentity>(
  observed: readonly Call[],
  others: readonly CallIdentity[],
): Map<Call, CallIdentity> {
  const pairs = new Map<Call, CallIdentity>();
  const taken = new Set<CallIdentity>();
  for (const matches of [
    isSameCall,
    (call: Call, other: CallIdentity) => !taken.has(other) && looksLikeSameCall(call, other),
  ]) {
    for (const call of observed) {
      const match = pairs.has(call) ? undefined : others.find((other) => matches(call, other));
      if (!match) continue;
      pairs.set(call, match);
      taken.add(match);
    }
  }
  return pairs;
}
