import { MAX_OPEN_CALL_GROUPS, OPEN_CALLS_ATTRIBUTES, type OpenCallGroup } from '@faultscope/core';
import type { Attributes } from '@opentelemetry/api';
import type { OpenCall } from '../model/report.ts';
import { randomHex } from './span-record.ts';

const MAX_LABEL_CHARS = 200;
const OTHER = '(other)';

/** Ways to tell calls apart less, tried in turn until the list is short enough. */
const COARSER: readonly Partial<OpenCallGroup>[] = [
  {},
  { tenant: undefined },
  { tenant: undefined, operation: OTHER },
  { tenant: undefined, operation: OTHER, account: OTHER, model: OTHER },
];

function groupOf(call: OpenCall): OpenCallGroup[] {
  const status = call.status();
  if (!status) return [];
  const { operation, account, byok, tenant } = call.report;
  const { provider, model, state, failure, ageMs } = status;
  const cut = (label: string): string => label.slice(0, MAX_LABEL_CHARS);
  const labels = { operation: cut(operation), provider: cut(provider), model: cut(model), account: cut(account) };
  const cause = { errorCategory: failure?.category ?? 'none', errorReason: failure?.reason } as const;
  return [{ ...labels, byok, tenant, state, ...cause, count: 1, oldestMs: ageMs }];
}

function joined(calls: readonly OpenCallGroup[], blurred: Partial<OpenCallGroup>): OpenCallGroup[] {
  const groups = new Map<string, OpenCallGroup>();
  for (const call of calls) {
    const alike = { ...call, ...blurred, count: 0, oldestMs: 0 };
    const key = JSON.stringify(alike);
    const group = groups.get(key) ?? alike;
    groups.set(
      key,
      Object.assign(group, { count: group.count + 1, oldestMs: Math.max(group.oldestMs, call.oldestMs) }),
    );
  }
  return [...groups.values()];
}

/** What this process tells the server of the calls that are slow or failing, and have not ended. */
export class OpenCallList {
  readonly #calls: ReadonlySet<OpenCall>;
  #sender: string | undefined;
  #wasEmpty = true;

  constructor(calls: ReadonlySet<OpenCall>) {
    this.#calls = calls;
  }

  /** Whether there is anything to list, or a list to take back. */
  get hasNews(): boolean {
    return !this.#wasEmpty || [...this.#calls].some((call) => call.status());
  }

  /** The attributes of the span that is to carry the list. Undefined if there is no news. */
  take(): Attributes | undefined {
    const calls = [...this.#calls].flatMap(groupOf);
    if (calls.length === 0 && this.#wasEmpty) return undefined;
    this.#wasEmpty = calls.length === 0;
    let groups: OpenCallGroup[] = [];
    for (const blurred of COARSER) {
      groups = joined(calls, blurred);
      if (groups.length <= MAX_OPEN_CALL_GROUPS) break;
    }
    const largest = groups.sort((a, b) => b.count - a.count).slice(0, MAX_OPEN_CALL_GROUPS);
    this.#sender ??= randomHex(8);
    return { [OPEN_CALLS_ATTRIBUTES.process]: this.#sender, [OPEN_CALLS_ATTRIBUTES.groups]: JSON.stringify(largest) };
  }
}
