import { LruCache } from '@faultscope/core';
import type { IncomingCall } from '@faultscope/store';

const MAX_SERVICES = 2000;

/** How long after their end each service's latest spans arrived. A wrong clock shows here, and alerts go by that clock. */
export class SenderLag {
  readonly #latest = new LruCache((): { lagMs?: number } => ({}), MAX_SERVICES);

  note(calls: readonly IncomingCall[], now: number): void {
    for (const [sender, own] of Map.groupBy(calls, ({ service, environment }) => `${service}\0${environment}`))
      this.#latest.get(sender).lagMs = now - own.reduce((newest, { endMs }) => Math.max(newest, endMs), 0);
  }

  readonly lagMs = (service: string, environment: string): number | undefined =>
    this.#latest.get(`${service}\0${environment}`).lagMs;
}
