import type { AgentMode } from '@faultscope/core';
import type { OperationOptions } from './options.ts';
import type { Settings } from './settings.ts';

/** A `withOperation`, and those around it. */
export interface Declared {
  readonly options: OperationOptions;
  readonly parent: Declared | undefined;
}

export interface CallPolicy extends OperationOptions {
  mode: AgentMode;
}

/** An inner operation has its own policy, but it is still the same customer's work and key, the same risk and the same urgency. */
const INHERITED = [
  'name',
  'mode',
  'user',
  'tenant',
  'account',
  'byok',
  'pinned',
  'sideEffects',
  'idempotencyKey',
  'priority',
  'pacing',
] as const;

function defined<T extends object>(object: T | undefined): Partial<T> {
  return Object.fromEntries(Object.entries(object ?? {}).filter(([, value]) => value !== undefined)) as Partial<T>;
}

function merge(base: OperationOptions, over: OperationOptions | undefined): OperationOptions {
  if (!over) return base;
  const timeouts = over.timeouts ? { ...base.timeouts, ...defined(over.timeouts) } : base.timeouts;
  return {
    ...base,
    ...defined(over),
    retry: { ...base.retry, ...defined(over.retry) },
    timeouts,
    pinned: base.pinned || over.pinned,
  };
}

function named(settings: Settings, name: string | undefined): OperationOptions | undefined {
  return name !== undefined && Object.hasOwn(settings.operations ?? {}, name) ? settings.operations?.[name] : undefined;
}

function layered(settings: Settings, scope: Declared | undefined, defaultName: string | undefined): OperationOptions {
  let policy: OperationOptions = settings.defaults ?? {};
  if (scope?.parent) {
    const outer = layered(settings, scope.parent, undefined);
    policy = merge(policy, Object.fromEntries(INHERITED.map((key) => [key, outer[key]])));
  }
  return merge(merge(policy, named(settings, scope?.options.name ?? policy.name ?? defaultName)), scope?.options);
}

/** `withOperation` beats `operations`, which beats `defaults`. A pin at any level holds. */
export function resolvePolicy(settings: Settings, scope: Declared | undefined, defaultName: string): CallPolicy {
  const policy = layered(settings, scope, defaultName);
  return { ...policy, mode: settings.forcedMode ?? policy.mode ?? settings.mode ?? 'enforce' };
}
