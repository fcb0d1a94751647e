import type { AttemptRecord } from '@faultscope/core';
import type { StoredCall } from '@faultscope/store';

export interface QueueStep {
  kind: 'queue';
  startMs: number;
  durationMs: number;
  reason?: string;
  /** The app gave up during this wait, so no request followed it. */
  cancelled: boolean;
}

export type CallStep = QueueStep | { kind: 'attempt'; attempt: AttemptRecord };

/** The requests that a call made. A call can end without any: in the queue, or with every target skipped. */
export function countRequests({ attempts, retry_count }: StoredCall): number {
  return attempts.some((attempt) => !attempt.skipped) ? retry_count + 1 : 0;
}

/** A wait that the app cancelled has no attempt to carry it, so it is the queue time that the attempts leave over. */
function cancelledWait({ outcome, attempts, queued_ms, queue_reason, latency_ms }: StoredCall): QueueStep[] {
  const last = attempts.at(-1);
  const wasCancelledInFlight = last && !last.skipped && !last.category;
  if (outcome !== 'cancelled' || wasCancelledInFlight) return [];
  const leftOver = attempts.reduce((rest, { queuedMs = 0 }) => rest - queuedMs, queued_ms);
  const durationMs = Math.min(leftOver, latency_ms - (last ? last.startMs + last.durationMs : 0));
  // Each figure was rounded by itself, which can leave up to a millisecond over per attempt.
  if (durationMs <= attempts.length) return [];
  // The call's reason is that of its longest wait, which may be another one.
  const isLongest = attempts.every(({ queuedMs = 0 }) => queuedMs < durationMs);
  const reason = isLongest ? queue_reason : undefined;
  return [{ kind: 'queue', startMs: latency_ms - durationMs, durationMs, reason, cancelled: true }];
}

/** A call's attempts and its waits in the queue, in order. */
export function stepsOf(call: StoredCall): CallStep[] {
  const steps = call.attempts.flatMap((attempt): CallStep[] => {
    const { startMs, queuedMs, queueReason: reason } = attempt;
    const step: CallStep = { kind: 'attempt', attempt };
    if (!queuedMs) return [step];
    return [
      { kind: 'queue', startMs: Math.max(0, startMs - queuedMs), durationMs: queuedMs, reason, cancelled: false },
      step,
    ];
  });
  return [...steps, ...cancelledWait(call)];
}
