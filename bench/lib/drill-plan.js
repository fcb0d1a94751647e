import { setTimeout as delay } from 'node:timers/promises';

export const CALLS = 200;

/** `provider` makes the first provider's responder. A call starts every `everyMs`. */
export const OUTAGES = {
  'Spent quota': { everyMs: 50, provider: () => () => ({ fail: 'quota_exceeded' }) },
  '30 s overload, in 40 s of traffic': {
    everyMs: 200,
    provider(start = Date.now()) {
      return ({ at }) => (at - start < 30_000 ? { fail: 'model_overloaded' } : {});
    },
  },
  'A burst into a limit of 20 a second': {
    everyMs: 0,
    provider(start = Date.now()) {
      const admitted = [];
      return ({ at }) => {
        const second = Math.floor((at - start) / 1000);
        admitted[second] = (admitted[second] ?? 0) + 1;
        return admitted[second] > 20 ? { fail: 'rate_limited', retryAfterMs: 1000 } : {};
      };
    },
  },
  'Cut streams: 20% before content, 20% after': {
    everyMs: 50,
    stream: true,
    provider: () => (_, index) =>
      [{ interrupt: 'close', afterChunks: 0 }, {}, { interrupt: 'close', afterChunks: 3 }][index % 5] ?? {},
  },
};

/** As often written by hand: five tries at anything, around an SDK that still retries by itself. */
async function withBackoff(run) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await run();
    } catch (error) {
      if (attempt === 4) throw error;
      await delay(1000 * 2 ** attempt * (1 + Math.random() / 4));
    }
  }
}

export const CLIENTS = {
  'SDK defaults': {},
  'Backoff wrapper': { wrap: withBackoff },
  Faultscope: { policy: {} },
  'Faultscope with fallback': { policy: { fallback: 'same-class' } },
};
