import { LruCache } from '@faultscope/core';
import type { CallPolicy } from '../config/policy.ts';
import type { Settings } from '../config/settings.ts';
import { FORMATS } from '../formats/index.ts';
import type { Clock } from '../model/clock.ts';
import type { Expectations, LlmRequest } from '../model/request.ts';
import { type Target, targetKey } from '../model/target.ts';
import type { Warnings } from '../model/warnings.ts';
import { loadContextWindows, Route } from './route.ts';

/** Finding obstacles means translating a request, so only an operation's first calls are checked, and then one now and then. */
const FIRST_CHECKS = 10;
const CHECK_EVERY_MS = 5000;

/** Names the target of each request under one configuration, and gives it its route. */
export class Router {
  readonly #settings: Pick<Settings, 'targets' | 'providerName'>;
  readonly #clock: Clock;
  readonly #warnings: Warnings;
  readonly #obstacleChecks = new LruCache(() => ({ made: 0, dueAt: 0 }), 1000);

  constructor(settings: Pick<Settings, 'targets' | 'providerName'>, clock: Clock, warnings: Warnings) {
    this.#settings = settings;
    this.#clock = clock;
    this.#warnings = warnings;
    if (settings.targets.configured) warnings.guard('Loading the catalogue of models', loadContextWindows);
  }

  requestedTarget({ url, model, credential }: LlmRequest): Target {
    const provider = this.#settings.providerName(url);
    const listed = this.#settings.targets.find(provider, model);
    const key = targetKey(provider, url, listed?.model ?? model, credential);
    return { provider, model, key, className: listed?.className };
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
