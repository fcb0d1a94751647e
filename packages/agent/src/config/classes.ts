import { knownProviderNamed, type WireApi } from '@faultscope/core';
import type { Warnings } from '../model/warnings.ts';
import { environmentVariable } from './environment.ts';
import type { Policy, ProviderOptions, RegisterOptions, TargetOptions } from './options.ts';
import { configError } from './validate.ts';

export interface Provider extends ProviderOptions {
  name: string;
  /** The formats that it speaks, the preferred one first. */
  apis: WireApi[];
}

export interface ConfiguredTarget extends TargetOptions {
  provider: Provider;
  /** The first class that lists it, and that class's place: 0 is the strongest. */
  className: string;
  rank: number;
}

const SAME_CLASS = 'same-class';

function resolveProvider(name: string, given: ProviderOptions | undefined, path: string): Provider {
  const known = knownProviderNamed(name);
  if (!known && !given) throw configError('register', path, `unknown provider "${name}"; add it to providers`);
  const api = given?.api ?? known?.api;
  if (!known && !(api && given?.baseUrl))
    throw configError(
      'register',
      `providers.${name}.${api ? 'baseUrl' : 'api'}`,
      `required, as ${path} uses this provider`,
    );
  const speaksResponsesToo = !given?.api && (name === 'openai' || name === 'azure');
  return {
    ...given,
    name,
    apis: speaksResponsesToo ? ['openai-chat', 'openai-responses'] : api ? [api] : [],
    // A key in the environment belongs to the address in the environment.
    baseUrl: given?.baseUrl ?? (known?.urlVariable && environmentVariable(known.urlVariable)) ?? known?.baseUrl,
    apiKey: given?.apiKey || known?.keyVariables?.map(environmentVariable).find(Boolean),
  };
}

/** The `classes` option, checked. */
export class Classes {
  readonly #classes = new Map<string, ConfiguredTarget[]>();

  constructor({ classes = {}, providers = {}, defaults, operations = {} }: RegisterOptions) {
    for (const [rank, [className, entries]] of Object.entries(classes).entries()) {
      const targets = entries.map((entry, index): ConfiguredTarget => {
        const options = typeof entry === 'string' ? { model: entry } : entry;
        const [, name = '', model = ''] = /^([^/]+)\/(.+)$/.exec(options.model.trim()) ?? [];
        const path = `classes.${className}.${index}`;
        if (!model) throw configError('register', path, `expected "provider/model", got "${options.model}"`);
        const provider = resolveProvider(name, Object.hasOwn(providers, name) ? providers[name] : undefined, path);
        return this.find(name, model) ?? { ...options, provider, model, className, rank };
      });
      this.#classes.set(className, targets);
    }
    this.checkFallback('register', 'defaults.fallback', defaults?.fallback);
    for (const [name, policy] of Object.entries(operations))
      this.checkFallback('register', `operations.${name}.fallback`, policy?.fallback);
  }

  get configured(): boolean {
    return this.#classes.size > 0;
  }

  checkFallback(caller: string, path: string, fallback: Policy['fallback']): void {
    const unknown = [fallback || []].flat().find((name) => name !== SAME_CLASS && !this.#classes.has(name));
    if (unknown !== undefined) throw configError(caller, path, `unknown class "${unknown}"`);
  }

  find(provider: string, model: string): ConfiguredTarget | undefined {
    for (const targets of this.#classes.values()) {
      const match = targets.find(
        (target) => target.provider.name === provider && (target.model === model || target.deployment === model),
      );
      if (match) return match;
    }
    return undefined;
  }

  /** The targets to try, in order, after `requested`. */
  candidates(fallback: Policy['fallback'], requested: ConfiguredTarget | undefined): ConfiguredTarget[] {
    const targets = [fallback || []]
      .flat()
      .flatMap((name) => this.#classes.get(name === SAME_CLASS ? (requested?.className ?? '') : name) ?? []);
    return [...new Set(targets)].filter((target) => target !== requested);
  }

  warnOfMissingCredentials(warnings: Warnings): void {
    for (const [name, targets] of Map.groupBy(
      new Set([...this.#classes.values()].flat()),
      (target) => target.provider.name,
    )) {
      if (targets.some((target) => isReachable(target.provider))) continue;
      const variable = knownProviderNamed(name)?.keyVariables?.[0];
      const fix = targets[0]?.provider.baseUrl
        ? `providers.${name}.apiKey${variable ? ` or ${variable}` : ''}`
        : `api, baseUrl and apiKey in providers.${name}`;
      const listed = targets.map((target) => `${name}/${target.model}`).join(', ');
      warnings.once(
        `credential:${name}`,
        `No credential for ${listed}: calls to other providers cannot fall back there. Set ${fix}.`,
      );
    }
  }
}

/** Whether a call that began elsewhere can be sent here. */
export function isReachable({ baseUrl, apis, apiKey, headers, query }: Provider): boolean {
  const authenticates =
    apiKey || [...Object.keys(headers ?? {}), ...Object.keys(query ?? {})].some((name) => /auth|key|token/i.test(name));
  return Boolean(baseUrl && apis.length > 0 && authenticates);
}
