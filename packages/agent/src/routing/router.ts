import { LruCache } from '@faultscope/core';
import type { ProviderOptions } from '../config/options.ts';
import type { CallPolicy } from '../config/policy.ts';
import type { Settings } from '../config/settings.ts';
import { FORMATS } from '../formats/index.ts';
import type { Clock } from '../model/clock.ts';
import type { Expectations, LlmRequest } from '../model/request.ts';
import { type Target, targetKey } from '../model/target.ts';
import type { Warnings } from '../model/warnings.ts';
import { keyPool, keysOf } from './key-pools.ts';
import { loadContextWindows, Route } from './route.ts';

/** Finding obstacles means translating a request, so only an operation's first calls are checked, and then one now and then. */
const FIRST_CHECKS = 10;
const CHECK_EVERY_MS = 5000;

type RoutingSettings = Pick<Settings, 'targets' | 'providers' | 'providerName'>;

/** Names the target of each request under one configuration, and gives it its route. */
export class Router {
  readonly #settings: RoutingSettings;
  readonly #pools: (ProviderOptions & { name: string; keys: string[] })[];
  readonly #clock: Clock;
  readonly #warnings: Warnings;
  readonly #obstacleChecks = new LruCache(() => ({ made: 0, dueAt: 0 }), 1000);

  constructor(settings: RoutingSettings, clock: Clock, warnings: Warnings) {
    this.#settings = settings;
    this.#pools = Object.entries(settings.providers ?? {}).map(([name, given]) => ({
      ...given,
      name,
      keys: keysOf(given),
    }));
    this.#clock = clock;
    this.#warnings = warnings;
    if (settings.targets.configured) warnings.guard('Loading the catalogue of models', loadContextWindows);
  }

  requestedTarget(request: LlmRequest, policy: CallPolicy): Target {
    const { url, credential, model } = request;
    const { providers = {}, providerName, targets } = this.#settings;
    const provider = providerName(url);
    const listed = targets.find(provider, model);
    // A pool's keys go only to its provider. One with no `baseUrl` may be called at an address that has no other name.
    const pooled = this.#pools.find(
      ({ name, baseUrl, keys }) =>
        keys.includes(credential) && (name === provider || (!baseUrl && provider === url.host)),
    );
    return {
      provider,
      model,
      key: targetKey(provider, url, listed?.model ?? model, credential),
      className: listed?.className,
      pool: pooled && !policy.byok ? keyPool(pooled.keys, request, provider, listed?.model ?? model) : undefined,
      // A customer's own key has limits of its own.
      limits: policy.byok ? undefined : (providers[provider]?.limits ?? pooled?.limits),
    };
  }

  /** Undefined for a call that never moves. */
  route(request: LlmRequest, target: Target, policy: CallPolicy, expectations: Expectations): Route | undefined {
    const { codec } = FORMATS[request.format];
    if (!policy.fallback || policy.pinned || !codec) return undefined;
    const { targets } = this.#settings;
    const listed = targets.find(target.provider, target.model);
    const route = new Route({ request, codec, target, listed, policy, expectations }, targets, this.#warnings);

    const operation = policy.name ?? request.operation;
    const check = this.#obstacleChecks.get(operation);
    if (check.made++ < FIRST_CHECKS || this.#clock.now() >= check.dueAt) {
      check.dueAt = this.#clock.now() + CHECK_EVERY_MS;
      route.warnOfObstacles(operation);
    }
    return route;
  }
}
