import type { OperationOptions } from '../config/options.ts';
import { validateOptions } from '../config/validate.ts';
import type { CallReport } from '../model/report.ts';
import { processState } from './process-state.ts';
import { innerScope } from './scope.ts';

export interface Operation {
  readonly name: string | undefined;
  /** The latest 1,000 calls. A report is listed as its call starts, and is final once `done` resolves. */
  readonly calls: readonly CallReport[];
}

/** Names the LLM calls made inside `run` and sets their policy. */
export function withOperation<T>(operation: string | OperationOptions, run: (operation: Operation) => T): T {
  const options = typeof operation === 'string' ? { name: operation } : operation;
  validateOptions('withOperation', options);
  const configuration = processState.registration?.configuration;
  configuration?.settings.targets.checkFallback('withOperation', 'fallback', options.fallback);
  const scope = innerScope(processState.scope.getStore(), options);
  const runInScope = (): T => processState.scope.run(scope, run, { name: options.name, calls: scope.calls });
  return configuration ? configuration.reporter.telemetry.inOneTrace(runInScope) : runInScope();
}
