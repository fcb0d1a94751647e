import type { OperationOptions } from '../config/options.ts';
import { resolvePolicy } from '../config/policy.ts';
import { validateOptions } from '../config/validate.ts';
import { Call } from '../engine/call.ts';
import { runSend } from '../engine/run-call.ts';
import type { Fetch } from '../model/request.ts';
import { FunctionTransport, type Settled, SignalCaller, type StartRun } from './function-transport.ts';
import { InnerFetches } from './inner-fetches.ts';
import { processState } from './process-state.ts';
import type { Configuration } from './registration.ts';
import { innerScope } from './scope.ts';

export interface CallWithRetryOptions
  extends Omit<OperationOptions, 'name' | 'fallback' | 'fallbackOn' | 'onOverflow'> {
  provider?: string;
  model?: string;
  operation?: string;
  /** Ends the attempt under way, through the signal given to the function, or a wait. */
  signal?: AbortSignal;
}

export type RetriedFunction<T> = (attempt: { attempt: number; signal: AbortSignal }) => T | Promise<T>;

export async function runWithRetry<T>(
  { settings, engine, reporter }: Configuration,
  run: RetriedFunction<T>,
  options: CallWithRetryOptions,
): Promise<T> {
  validateOptions('callWithRetry', options);
  const {
    provider = 'unknown',
    model = 'unknown',
    operation,
    signal = new AbortController().signal,
    ...declared
  } = options;
  signal.throwIfAborted();
  const scope = innerScope(processState.scope.getStore(), { ...declared, name: operation });
  const policy = resolvePolicy(settings, scope, 'chat');
  if (policy.mode === 'off' || scope.enclosingAttempt?.active) return run({ attempt: 1, signal });

  const call = new Call<Settled<T>>(
    {
      target: {
        provider,
        model,
        key: `${provider} ${model} ${policy.account}`,
        limits: settings.providers?.[provider]?.limits,
      },
      policy,
      operation: 'chat',
      streaming: false,
      expectations: { offersTools: false, sideEffects: false },
      hasIdempotencyKey: policy.idempotencyKey !== undefined,
    },
    engine,
  );
  const fetch: Fetch = (input, init) => reporter.send(call, input, init);
  let runs = 0;
  const start: StartRun<T> = (signal) => {
    const inner = new InnerFetches(
      {
        fetch,
        clock: engine.clock,
        enforcing: policy.mode === 'enforce',
        strict: call.strict,
      },
      { provider, rules: engine.rules },
    );
    const value = processState.scope.run({ ...scope, enclosingAttempt: inner }, async () =>
      run({ attempt: ++runs, signal }),
    );
    return { value, inner };
  };

  const caller = new SignalCaller(signal, engine.clock);
  const transport = new FunctionTransport(caller, engine, start);
  const ended = runSend(call, { transport, marked: false, sink: () => reporter.sinkFor(call, scope) }, engine).then(
    () => {
      caller.release();
      call.closeReport();
      return call.attemptForApp?.result.output;
    },
  );
  const settled = await Promise.race([transport.opened.promise, ended]);
  if (settled && 'value' in settled) return settled.value;
  throw signal.aborted ? signal.reason : (settled?.error ?? new TypeError('faultscope: the call ended with no result'));
}
