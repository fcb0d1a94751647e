import type { Measurement, Rule, RuleKind } from '@faultscope/core/alerts';
import { isShare, topicsCounted } from '@faultscope/store';
import { earliest, type Moment, NEVER, NO_WAIT, nextOf, type Wait, waitFor } from '../../wait.ts';
import { sampleSize } from './judge.ts';

/** With more calls than this in a rule's window, reading them every round would take much of a core. */
const BUSY_CALLS = 10_000;
/** Counts read only failures, and can run in every round. */
const WHEN_BUSY_MS: Record<RuleKind, number> = {
  count: 0,
  failure_rate: 10_000,
  fallback_share: 10_000,
  users_failing: 10_000,
  first_content: 10_000,
  forecast: 30_000,
  budget: 30_000,
  repeats: 0,
  silence: 0,
};
/** A silence rule reads a day of calls, however few they are. */
const SILENCE_EVERY_MS = 30_000;
/** For what changes by degrees, or can open no incident: a rate of use, a baseline, the figures of a hold. */
const SLOW_MS = 30_000;
/** With more groups than this, time alone changes one of them in nearly every round. */
const MANY_GROUPS = 200;
const WITH_MANY_GROUPS_MS = 10_000;

/** What a rule's measurement found, as far as it tells when the next is needed. */
export interface Finding {
  ofWindow: readonly Measurement[];
  /** It counts calls that are open or came late. Those age, and their windows shift, from one round to the next. */
  isMoving: boolean;
  /** For each of its open incidents, when time alone could move it on. */
  incidentsDueAt: readonly number[];
  /** A group has reached the threshold, and is held back by a baseline. */
  isHeld: boolean;
}

const isSameSlot = (one: number, other: number, ms: number): boolean => Math.floor(one / ms) === Math.floor(other / ms);

/** When a window first loses a call, or a service has been silent for one. */
function nextEdge({ kind, windowMs }: Rule, { ofWindow }: Finding, now: number): number {
  if (kind === 'silence')
    return nextOf(
      ofWindow.map(({ lastMs }) => lastMs + windowMs),
      now,
    );
  return earliest(ofWindow.map(({ oldestMs = NEVER }) => oldestMs + windowMs + 1));
}

function waitAfter(rule: Rule, finding: Finding, moment: Moment): Wait {
  const { isMoving, ofWindow, incidentsDueAt, isHeld } = finding;
  const { now } = moment;
  const isCrowded = ofWindow.filter(({ model }) => model === '').length > MANY_GROUPS;
  const soonest = isCrowded ? (Math.floor(now / WITH_MANY_GROUPS_MS) + 1) * WITH_MANY_GROUPS_MS : now;
  if (isMoving) return waitFor(moment, ['calls'], soonest);
  const edge = nextEdge(rule, finding, now);
  const hasEnough = ofWindow.some((each) => each.count > 0 && sampleSize(rule, each) >= rule.minCount);
  // Far from firing, only a call that it counts can open an incident. Near it, so can any call that comes or goes.
  const soon =
    hasEnough || incidentsDueAt.length > 0
      ? waitFor(moment, ['calls'], Math.max(soonest, earliest([edge, ...incidentsDueAt])))
      : waitFor(moment, topicsCounted(rule));
  const drifts = isHeld || ofWindow.some(({ outlook }) => outlook);
  const slowly = waitFor(moment, ['calls'], drifts ? now : edge);
  return (later) => soon(later) || (!isSameSlot(now, later.now, SLOW_MS) && slowly(later));
}

/** Says which rules are due: those whose result may have changed since they were measured, as often as their cost allows. */
export class Schedule {
  readonly #last = new Map<string, { at: number; basis: string; wait: Wait }>();
  readonly #callsRead = new Map<string, number>();

  /** `isStirred` says that something has changed which is only in memory, such as open calls, and so moves no mark. */
  isDue(rule: Rule, moment: Moment, isStirred = false): boolean {
    const last = this.#last.get(rule.name);
    if (!last) return true;
    const everyMs = this.#everyMs(rule);
    return (everyMs === 0 || !isSameSlot(last.at, moment.now, everyMs)) && (isStirred || last.wait(moment));
  }

  /** `basis` is what a rule takes from incidents. It is due once that differs from what it was measured on. */
  noteBasis(rule: Rule, basis: string): void {
    const last = this.#last.get(rule.name);
    if (last && last.basis !== basis) last.wait = NO_WAIT;
  }

  /** With no finding the measurement failed, and is tried again. */
  noteMeasured(rule: Rule, basis: string, finding: Finding | undefined, moment: Moment): void {
    this.#last.set(rule.name, { at: moment.now, basis, wait: finding ? waitAfter(rule, finding, moment) : NO_WAIT });
    if (finding && isShare(rule.kind))
      this.#callsRead.set(
        rule.name,
        finding.ofWindow.reduce((sum, { model, total }) => sum + (model === '' ? total : 0), 0),
      );
  }

  /** For when what a round found was not stored. */
  makeAllDue(): void {
    for (const last of this.#last.values()) last.wait = NO_WAIT;
  }

  #everyMs({ kind, windowMs }: Rule): number {
    if (kind === 'silence') return Math.min(SILENCE_EVERY_MS, windowMs / 4);
    return Math.max(0, ...this.#callsRead.values()) > BUSY_CALLS ? WHEN_BUSY_MS[kind] : 0;
  }
}
