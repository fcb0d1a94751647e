import type { CallReport } from './call/report.ts';
import type { OperationOptions } from './config/options.ts';
import { validateOptions } from './config/validate.ts';
import type { SharedAttempt } from './exchange/shared-attempt.ts';
import { processState } from './process-state.ts';

export interface Operation {
  readonly name: string | undefined;
  /** The latest 1,000 calls. A report is listed as its call starts, and is final once `done` resolves. */
  readonly calls: readonly CallReport[];
}

export interface Scope {
  options: OperationOptions;
  calls: CallReport[];
  parent: Scope | undefined;
  /** Set inside `callWithRetry`, which owns the retries of any fetch beneath it. */
  sharedAttempt?: SharedAttempt;
}

const MAX_LISTED_CALLS = 1000;

export function createScope(options: OperationOptions): Scope {
  const parent = processState.scope.getStore();
  return { options, calls: [], parent, sharedAttempt: parent?.sharedAttempt };
}

export function listCall(scope: Scope | undefined, report: CallReport): void {
  for (let current = scope; current; current = current.parent) {
    if (current.calls.push(report) > MAX_LISTED_CALLS) current.calls.shift();
  }
}

/** Names the LLM calls made inside `run` and sets their policy. */
export function withOperation<T>(operation: string | OperationOptions, run: (operation: Operation) => T): T {
  const options = typeof operation === 'string' ? { name: operation } : operation;
  validateOptions('withOperation', options);
  const runtime = processState.registration?.runtime;
  runtime?.settings.targets.checkFallback('withOperation', 'fallback', options.fallback);
  const scope = createScope(options);
  const runInScope = (): T => processState.scope.run(scope, run, { name: options.name, calls: scope.calls });
  return runtime ? runtime.telemetry.inOneTrace(runInScope) : runInScope();
}
