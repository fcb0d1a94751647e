import { expect, it } from 'vitest';
import { LruCache } from './lru-cache.ts';

it('evicts the entry that was used longest ago, however old the others are', () => {
  const made = [];
  const cache = new LruCache((key) => made.push(key), 2);
  for (const key of ['busy', 'a', 'busy', 'b', 'busy', 'c', 'busy', 'a']) cache.get(key);
  expect(made).toEqual(['busy', 'a', 'b', 'c', 'a']);
});
