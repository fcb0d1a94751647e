import { expect } from 'vitest';

/** Fails with the first refusal at any of the simulators, and the request that drew it. */
export function expectNoRefusal(...sims) {
  const refused = sims.flatMap((sim) => sim.requests).find((request) => request.refusal);
  expect(refused?.refusal, `${refused?.url} ${JSON.stringify(refused?.body)}`).toBeUndefined();
}
