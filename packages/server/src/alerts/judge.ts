import type { Measurement, Rule } from '@faultscope/store';

/** An open incident on a rate ends only well below the level that opened it, so that it does not flap. */
const RECOVERY_SHARE = 0.75;

/** Whatever its baseline, a share this high is an outage. */
const ALWAYS_TOO_HIGH = 0.9;

/** A share cannot pass 100%, so above a high baseline it need only go half of the way there. */
function levelOver(baseline: number, { kind, baselineFactor }: Rule): number {
  const isShare = kind === 'failure_rate' || kind === 'fallback_share';
  return isShare ? Math.min(baseline * baselineFactor, (1 + baseline) / 2, ALWAYS_TOO_HIGH) : baseline * baselineFactor;
}

/** The part of a rule that needs no baseline. */
export function meetsMinimum(rule: Rule, { count, value, lastMs }: Measurement, now: number): boolean {
  return count >= rule.minCount && (rule.kind === 'silence' ? now - lastMs >= rule.windowMs : value >= rule.threshold);
}

export function exceedsBaseline(rule: Rule, { value }: Measurement, baseline: number | null): boolean {
  // A model that is always slow to start is not browning out, so latency is not judged without a baseline.
  return rule.baselineFactor === 0 || (baseline !== null && value >= levelOver(baseline, rule));
}

/** Whether an open incident goes on, against the baseline that was frozen when it opened. */
export function persists(rule: Rule, measured: Measurement | undefined, baseline: number | null, now: number): boolean {
  if (rule.kind === 'silence') return !measured || now - measured.lastMs >= rule.windowMs;
  if (!measured) return false;
  // Thin traffic that still fails is the same outage, even under the count that would open one.
  if (rule.kind === 'count') return measured.count > (baseline ?? 0) * Math.min(rule.baselineFactor, 1.5);
  return measured.value >= Math.max(rule.threshold, levelOver(baseline ?? 0, rule)) * RECOVERY_SHARE;
}
