import { expect, it } from 'vitest';
import { keepingFilters } from './links.ts';

it.each([
  ['/', '', '/'],
  ['/incidents/a', 'range=6h&service=a%26b&cursor=1&q=x', '/incidents/a?range=6h&service=a%26b'],
  ['/calls?service=b&scope=users#top', 'range=6h&service=a', '/calls?range=6h&service=b&scope=users#top'],
  ['/calls?from=2026-01-01', 'to=2025-01-01&range=6h&model=m', '/calls?model=m&from=2026-01-01'],
])('links to %s from ?%s', (href, query, expected) => {
  expect(keepingFilters(href, new URLSearchParams(query))).toBe(expected);
});
