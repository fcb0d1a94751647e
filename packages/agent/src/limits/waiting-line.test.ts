import { PRIORITIES } from '@faultscope/core';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { WaitingLine } from './waiting-line.ts';

it('gives its entries by priority, then age, whichever have left', () => {
  const entry = fc.record({ priority: fc.constantFrom(...PRIORITIES), order: fc.nat(), leaves: fc.boolean() });
  const property = fc.property(fc.uniqueArray(entry, { selector: ({ order }) => order, size: 'medium' }), (entries) => {
    const line = new WaitingLine();
    for (const each of entries) line.add(each);
    for (const each of entries) if (each.leaves) line.remove(each);
    const given = [];
    for (let first = line.first; first; first = line.first) given.push(line.remove(first) && first);
    const rank = ({ priority }) => PRIORITIES.indexOf(priority);
    expect(given).toEqual(
      entries.filter(({ leaves }) => !leaves).sort((a, b) => rank(a) - rank(b) || a.order - b.order),
    );
  });
  fc.assert(property, { seed: 11 });
});

it('risks a probe on the first call that has not paid for one', () => {
  const line = new WaitingLine();
  for (const [order, failures] of [3, 2, 1, 0].entries()) line.add({ priority: 'normal', order, failures });
  expect([line.first.order, line.probe.order]).toEqual([0, 2]);
});
