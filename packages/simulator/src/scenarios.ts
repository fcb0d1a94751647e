import { FAILURE_KINDS, type Reply } from './reply.ts';

/** The reply to the nth request, counted from 0. */
export type Scenario = (index: number) => Reply;

const cycle =
  (...replies: Reply[]): Scenario =>
  (index) =>
    replies[index % replies.length] ?? {};

/** A category's name is the scenario in which every request fails that way. */
export const SCENARIOS: Readonly<Record<string, Scenario>> = {
  healthy: cycle({}),
  flaky: cycle(
    {},
    { fail: 'rate_limited', retryAfterMs: 1000 },
    {},
    {},
    { fail: 'model_overloaded' },
    {},
    { fail: 'network_error' },
    {},
  ),
  slow: cycle({ firstContentDelayMs: 5000, keepAliveMs: 1000, chunkDelayMs: 200 }),
  cut_streams: cycle({ interrupt: 'cut', afterChunks: 3 }, { interrupt: 'close', afterChunks: 3 }),
  stalled_streams: cycle({ interrupt: 'stall', afterChunks: 3 }),
  ...Object.fromEntries(FAILURE_KINDS.map((fail) => [fail, cycle({ fail })])),
};
