import { z } from 'zod';
import { type Reply, replySchema } from './reply.ts';

export interface Outage {
  forMs: number;
  /** From now until it begins. */
  afterMs?: number;
  /** The reply to every request while it lasts: `provider_unavailable` unless given. */
  reply?: Reply;
}

export const outageSchema: z.ZodType<Outage> = z.strictObject({
  forMs: z.number().positive().or(z.literal(Number.POSITIVE_INFINITY)),
  afterMs: z.number().min(0).optional(),
  reply: replySchema.optional(),
});

/** The outages that are planned or under way. Where they overlap, the one added last wins. */
export class Outages {
  #planned: { from: number; until: number; reply: Reply }[] = [];

  add({ forMs, afterMs = 0, reply = { fail: 'provider_unavailable' } }: Outage): void {
    const from = Date.now() + afterMs;
    this.#planned = this.#planned.filter(({ until }) => until > Date.now());
    this.#planned.push({ from, until: from + forMs, reply });
  }

  replyAt(time: number): Reply | undefined {
    return this.#planned.findLast(({ from, until }) => from <= time && time < until)?.reply;
  }

  clear(): void {
    this.#planned = [];
  }
}
