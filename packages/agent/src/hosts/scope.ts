import type { Declared } from '../config/policy.ts';
import type { CallReport } from '../model/report.ts';
import type { LlmRequest } from '../model/request.ts';
import type { Run } from '../model/run.ts';

/** One run of a function given to `callWithRetry`, which owns the retries of any fetch beneath it. */
export interface EnclosingAttempt {
  /** False once the function has returned: a fetch that it left behind is a call of its own. */
  readonly active: boolean;
  fetch(request: LlmRequest): Promise<Response>;
}

/** One `withOperation` or `callWithRetry`, as the calls inside it see it. */
export interface Scope extends Declared {
  readonly parent: Scope | undefined;
  readonly run: Run;
  readonly calls: CallReport[];
  readonly enclosingAttempt: EnclosingAttempt | undefined;
}

const MAX_LISTED_CALLS = 1000;

export function innerScope(parent: Scope | undefined, options: Scope['options']): Scope {
  return {
    options,
    run: parent?.run ?? { name: options.name },
    calls: [],
    parent,
    enclosingAttempt: parent?.enclosingAttempt,
  };
}

export function listCall(scope: Scope | undefined, report: CallReport): void {
  for (let current = scope; current; current = current.parent) {
    if (current.calls.push(report) > MAX_LISTED_CALLS) current.calls.shift();
  }
}
