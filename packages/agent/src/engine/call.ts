import { decideResend, isStrict } from '@faultscope/core';
import type { Timeouts } from '../config/options.ts';
import type { AttemptFacts, AttemptResult } from '../model/attempt.ts';
import { type CallSpec, type Engine, hasSideEffects } from './call-spec.ts';
import { type Dispatch, Dispatcher, type Turn } from './dispatcher.ts';
import { type Attempt, attemptForApp, type FailedAttempt, hasFailed } from './history.ts';
import { Planner, type Step } from './planner.ts';
import { Queueing } from './queueing.ts';
import { Recorder, type ReportSink } from './recorder.ts';
import { type Caller, CLIENT_TIMEOUT, type Transport } from './transport.ts';

/** One fetch by the client, or one `callWithRetry`. */
export interface Send<Output> {
  transport: Transport<Output>;
  /** The client numbers its resends, so a resend is known for certain. */
  marked: boolean;
  /** Used for the first send, and for a resend that comes after the report has been closed. */
  sink(): ReportSink;
}

/** One call by the app: its attempts so far, across all of its client's sends, and its report. */
export class Call<Output> {
  readonly spec: CallSpec;
  readonly #engine: Engine;
  readonly #planner: Planner;
  readonly #dispatcher: Dispatcher;
  readonly #attempts: Attempt<Output>[] = [];
  #recorder: Recorder | undefined;
  #running: (Omit<Attempt, 'endedAt' | 'cutShort' | 'result'> & { facts(): AttemptFacts }) | undefined;
  #sends = 0;
  /** The present send has spent some of the client's timeout, in a queue or on an attempt. */
  #hasUsedTime = false;
  /** When `timeouts.totalMs` is spent. */
  #deadline = Number.POSITIVE_INFINITY;
  /** How the last send ended, unless one is under way. `step` was being waited for when the caller left. */
  #ended: { at: number; callerLeft: boolean; step: Step | undefined } | undefined;

  constructor(spec: CallSpec, engine: Engine) {
    this.spec = spec;
    this.#engine = engine;
    const queueing = new Queueing(spec, engine);
    this.#planner = new Planner(spec, engine, queueing);
    this.#dispatcher = new Dispatcher(spec, engine, this.#planner, queueing);
  }

  get sends(): number {
    return this.#sends;
  }

  get strict(): boolean {
    return isStrict(this.spec.policy, hasSideEffects(this.spec));
  }

  get attemptForApp(): Attempt<Output> | undefined {
    return attemptForApp(this.#attempts, this.spec.target);
  }

  /** What a resend would get now. See core's `decideResend`. */
  onResend(marked: boolean): ReturnType<typeof decideResend> {
    const attempt = this.attemptForApp;
    if (!this.#enforcing || !attempt || !hasFailed(attempt) || this.#ended?.callerLeft) return 'attempt';
    const isWhole = ({ target, cutShort }: Attempt): boolean => target.key === this.spec.target.key && !cutShort;
    return decideResend({
      strict: this.strict,
      failure: attempt.result.failure,
      marked,
      sends: this.#sends,
      wholeAttempts: this.#attempts.filter(isWhole).length,
      outOfTime: this.#engine.clock.now() >= this.#deadline,
    });
  }

  /** The send's first step, or undefined where it is to get the last failure again from memory. */
  async beginSend({ transport, marked, sink }: Send<Output>): Promise<Step | undefined> {
    const { clock } = this.#engine;
    const before = this.#ended;
    const fromMemory = this.onResend(marked) !== 'attempt';
    this.#sends++;
    this.#hasUsedTime = false;
    this.#ended = undefined;
    if (fromMemory) return undefined;

    // An unmarked resend may be a new call that looks the same, and that is owed its own time.
    if (!before || !(marked || this.strict))
      this.#deadline = clock.now() + (this.#timeouts?.totalMs ?? Number.POSITIVE_INFINITY);
    const step = before ? await this.#resume(before, transport.caller) : undefined;
    if (before && !step) return undefined;
    if (!this.#recorder || this.#recorder.isClosed)
      this.#recorder = new Recorder(this.spec, this.#engine, sink(), () => this.#currentFacts());
    return step ?? this.#planner.firstStep(this.#attempts);
  }

  /** Waits until the step may be taken. Gives its turn, another step in its place, or nothing if the caller left. */
  async dispatch(step: Step, caller: Caller): Promise<Dispatch> {
    const dispatch = await this.#dispatcher.dispatch(step, this.#attempts, caller, this.#deadlineOf(caller));
    if (dispatch.queued) this.#recorder?.queued(dispatch.queued);
    this.#recorder?.skipped(dispatch.skips);
    this.#hasUsedTime ||= dispatch.queued !== undefined;
    return dispatch;
  }

  async attempt({ target, key, limits, pass, probe }: Turn, transport: Transport<Output>): Promise<Attempt<Output>> {
    const { clock } = this.#engine;
    const begun = { target, key, isProbe: probe !== undefined, startedAt: clock.now() };
    if (!this.#attempts.some((earlier) => earlier.target.key === target.key)) limits.budget.countCall(begun.startedAt);
    const given = this.#timeouts;
    const timeouts = given?.totalMs === undefined ? given : { ...given, totalMs: this.#deadline - begun.startedAt };
    let last: Attempt<Output> | undefined;
    try {
      const { facts, results } = transport.attempt({ target, key, timeouts, onAnswering: pass.answering });
      this.#running = { ...begun, facts };
      const ended = await results;
      const { leftAt } = transport.caller;
      const times = { ...begun, endedAt: leftAt ?? clock.now(), cutShort: leftAt !== undefined && this.#hasUsedTime };
      last = ended
        .map((result) => this.#add({ ...times, result }, result !== ended.at(-1)))
        .reduce((_earlier, later) => later);
      return last;
    } finally {
      this.#running = undefined;
      this.#hasUsedTime = true;
      pass.ended(last?.result);
      probe?.ended();
    }
  }

  async stepAfter(failed: FailedAttempt<Output>, caller: Caller): Promise<Step | undefined> {
    const { decided, skips, step } = await this.#planner.afterFailure(this.#attempts, failed, this.#deadlineOf(caller));
    this.#recorder?.decided(decided);
    this.#recorder?.skipped(skips);
    return this.#enforcing ? step : undefined;
  }

  /** `step` is one that was decided and never taken, as the caller left first. */
  endSend(caller: Caller, step?: Step): void {
    this.#ended = { at: caller.leftAt ?? this.#engine.clock.now(), callerLeft: caller.leftAt !== undefined, step };
    if (step) this.#recorder?.decided({ decision: 'stop', why: 'deadline' });
  }

  /** Makes the report final. An attempt that is still under way counts as cancelled, unless its answer is complete. */
  closeReport(): void {
    const now = this.#engine.clock.now();
    if (this.#running) {
      const facts = this.#running.facts();
      const result: AttemptResult = { ...facts, kind: facts.answer?.complete ? 'answer' : 'cancelled', output: null };
      this.#recorder?.attempted({ ...this.#running, endedAt: now, cutShort: false, result });
    }
    this.#recorder?.close(this.#ended?.at ?? now);
  }

  get #enforcing(): boolean {
    return this.spec.policy.mode === 'enforce';
  }

  get #timeouts(): Timeouts | undefined {
    return this.#enforcing ? this.spec.policy.timeouts : undefined;
  }

  #deadlineOf(caller: Caller): number {
    return Math.min(this.#deadline, caller.leftAt ?? caller.deadline);
  }

  #currentFacts(): AttemptFacts | undefined {
    return this.#running?.facts() ?? this.attemptForApp?.result;
  }

  #add(attempt: Attempt<Output>, wasResent: boolean): Attempt<Output> {
    this.#attempts.push(attempt);
    this.#recorder?.attempted(attempt);
    if (wasResent) this.#recorder?.decided({ decision: 'retry', why: 'client_resend' });
    this.#tellCircuit(attempt);
    return attempt;
  }

  #tellCircuit({ target, key, result, cutShort }: Attempt): void {
    if (result.kind === 'cancelled' || cutShort) return;
    const failure = result.kind === 'failure' ? result.failure : undefined;
    this.#engine.limits.of(key?.id ?? target.key).attemptEnded(failure, this.#engine.clock.now());
  }

  /** The first step of a resend that is not answered from memory. */
  async #resume(before: { callerLeft: boolean; step: Step | undefined }, caller: Caller): Promise<Step | undefined> {
    const timedOut = before.callerLeft && !before.step ? this.#markTimedOut() : undefined;
    const planned = timedOut ? await this.stepAfter(timedOut, caller) : before.step;
    const last = this.#attempts.at(-1);
    const now = this.#engine.clock.now();
    const sinceLastMs = (time: number): number => Math.round(time - (last?.endedAt ?? now));
    if (planned && planned.target.key !== last?.target.key) {
      this.#recorder?.decided({ decision: 'fallback' });
      return planned;
    }
    if (this.strict && this.#enforcing) {
      if (planned) this.#recorder?.decided({ decision: 'retry', waitMs: sinceLastMs(Math.max(now, planned.at)) });
      return planned;
    }
    if (this.#enforcing) this.#recorder?.decided({ decision: 'retry', why: 'client_resend', waitMs: sinceLastMs(now) });
    // The client has done its own waiting. But if its timeout ended one that the provider named, the rest of that is kept.
    const namedMs = before.step && last && hasFailed(last) ? last.result.failure.retryAfterMs : null;
    const namedUntil = last && namedMs ? last.endedAt + namedMs : 0;
    this.#hasUsedTime = namedUntil > now && namedUntil < caller.deadline;
    return { ...this.#planner.firstStep(this.#attempts), at: this.#hasUsedTime ? namedUntil : 0 };
  }

  /** A client resends only after its own timeout, so that is what the abort was. */
  #markTimedOut(): FailedAttempt<Output> | undefined {
    const last = this.#attempts.at(-1);
    if (!last || hasFailed(last)) return last;
    const timedOut: FailedAttempt<Output> = {
      ...last,
      result: { ...last.result, kind: 'failure', failure: CLIENT_TIMEOUT },
    };
    this.#attempts.splice(-1, 1, timedOut);
    this.#recorder?.corrected(timedOut);
    this.#tellCircuit(timedOut);
    return timedOut;
  }
}
