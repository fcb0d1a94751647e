import { classifyThrown, isObject } from '@faultscope/core';
import type { Attempt, Transport } from './call/attempt.ts';
import { Call } from './call/call.ts';
import { runCall } from './call/run-call.ts';
import { sleepUntil } from './call/sleep.ts';
import { Watchdog } from './call/watchdog.ts';
import type { OperationOptions } from './config/options.ts';
import { resolvePolicy } from './config/resolve-policy.ts';
import { validateOptions } from './config/validate.ts';
import { isTimeoutAbort } from './exchange/sdk-resends.ts';
import { SharedAttempt } from './exchange/shared-attempt.ts';
import { otherFormat } from './formats/other/format.ts';
import { createScope, type Scope } from './operation.ts';
import { processState } from './process-state.ts';
import { Runtime } from './runtime.ts';

export interface CallWithRetryOptions
  extends Omit<OperationOptions, 'name' | 'fallback' | 'fallbackOn' | 'onOverflow'> {
  provider?: string;
  model?: string;
  operation?: string;
  /** Ends the attempt under way, through the signal given to the function, or a wait. */
  signal?: AbortSignal;
}

export type RetriedFunction<T> = (attempt: { attempt: number; signal: AbortSignal }) => T | Promise<T>;

class FunctionTransport<T> implements Transport {
  result: { value: T } | { error: unknown } = { error: undefined };
  readonly #call: Call;
  readonly #run: RetriedFunction<T>;
  readonly #scope: Scope;
  readonly #signal: AbortSignal;
  #attempts = 0;

  constructor(call: Call, run: RetriedFunction<T>, scope: Scope, signal: AbortSignal) {
    this.#call = call;
    this.#run = run;
    this.#scope = scope;
    this.#signal = signal;
  }

  async send(attempt: Attempt): Promise<void> {
    const sharedAttempt = new SharedAttempt(this.#call, attempt);
    const { timeouts, startedAt } = this.#call;
    const watchdog = timeouts && new Watchdog(timeouts, startedAt, false);
    const signal = watchdog ? AbortSignal.any([this.#signal, watchdog.signal]) : this.#signal;
    // A function that ignores its signal is left behind.
    const aborted = Promise.withResolvers<never>();
    const onAbort = (): void => aborted.reject(signal.reason);
    signal.addEventListener('abort', onAbort);
    try {
      const value = await Promise.race([
        aborted.promise,
        processState.scope.run({ ...this.#scope, sharedAttempt }, this.#run, { attempt: ++this.#attempts, signal }),
      ]);
      this.result = { value };
      this.#call.runtime.warnings.guard('Reading a result', () =>
        otherFormat.readBody(isObject(value) ? value : {}, attempt.answer),
      );
      attempt.answer.end();
      attempt.failure = attempt.answer.failure;
    } catch (error) {
      this.result = { error };
      const cause = signal.aborted ? signal.reason : error;
      const wasAborted =
        signal.aborted || (isObject(error) && /Abort/.test(`${error.name} ${error.constructor?.name}`));
      attempt.cancelled = wasAborted && !isTimeoutAbort(cause);
      // The verdict on the response itself, where a fetch inside saw one, is better than one on an exception.
      if (attempt.cancelled || watchdog?.expired) attempt.failure = watchdog?.expired;
      else if (!attempt.failure) Object.assign(attempt, classifyThrown(cause, Date.now()));
    } finally {
      sharedAttempt.active = false;
      watchdog?.stop();
      signal.removeEventListener('abort', onAbort);
    }
  }

  async waitUntil(time: number): Promise<boolean> {
    const done = new AbortController();
    const waited = await sleepUntil(time, (interrupt) =>
      this.#signal.addEventListener('abort', interrupt, { signal: done.signal }),
    );
    done.abort();
    if (!waited) this.result = { error: this.#signal.reason };
    return waited;
  }

  deadline(): number {
    return this.#signal.aborted ? 0 : Number.POSITIVE_INFINITY;
  }

  leftAt(): undefined {
    return undefined;
  }
}

/** Gives a client that bypasses fetch, such as the AWS SDK, the same classification, retries and span. */
export async function callWithRetry<T>(run: RetriedFunction<T>, options: CallWithRetryOptions = {}): Promise<T> {
  validateOptions('callWithRetry', options);
  const {
    provider = 'unknown',
    model = 'unknown',
    operation,
    signal = new AbortController().signal,
    ...declared
  } = options;
  signal.throwIfAborted();
  const runtime = processState.registration?.runtime ?? Runtime.unregistered();
  const scope = createScope({ ...declared, name: operation });
  const policy = resolvePolicy(runtime.settings, scope, 'chat');
  if (policy.mode === 'off' || scope.sharedAttempt?.active) return run({ attempt: 1, signal });

  const call = new Call(
    runtime,
    {
      target: { provider, model, key: `${provider} ${model} ${policy.account}` },
      policy,
      operation: 'chat',
      streaming: false,
      expectations: { offersTools: false, sideEffects: false },
      hasIdempotencyKey: policy.idempotencyKey !== undefined,
      secrets: [],
    },
    scope,
  );
  const transport = new FunctionTransport(call, run, scope, signal);
  await runCall(call, transport);
  if ('error' in transport.result) throw transport.result.error;
  return transport.result.value;
}
