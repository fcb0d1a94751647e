import { Circuit, LruCache, RetryBudget } from '@faultscope/core';

/** What this process has learned about its targets, by their keys. It outlives a second `register()`. */
export class Limits {
  readonly circuits: LruCache<Circuit> = new LruCache(() => new Circuit());
  readonly budgets: LruCache<RetryBudget> = new LruCache(() => new RetryBudget());
}
