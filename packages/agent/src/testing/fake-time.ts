// Policy tests run the real SDKs against in-process simulators, on a clock that jumps to each next timer.
import { AsyncResource } from 'node:async_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Simulator } from '@faultscope/simulator';
import { afterAll, test as base, beforeAll, vi } from 'vitest';
import { processState } from '../hosts/process-state.ts';
import { loadContextWindows } from '../routing/route.ts';

const simulators = new Map();

export function fakeSimulator() {
  const simulator = new Simulator();
  simulators.set(simulator.url, simulator);
  return simulator;
}

const simulator = ({ task: _task }, use) => use(fakeSimulator());

export const it = base.extend({ sim: simulator, other: simulator, third: simulator });

export const sleep = (milliseconds, value) => new Promise((resolve) => setTimeout(resolve, milliseconds, value));

/** `AbortSignal.timeout` does not follow fake timers. */
export function timeoutSignal(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(new DOMException('Timed out', 'TimeoutError')), milliseconds);
  return controller.signal;
}

function route(input, init) {
  const simulator = simulators.get(new URL(input.url ?? input).origin);
  if (simulator) return simulator.fetch(input, init);
  const refused = Object.assign(new Error('connect ECONNREFUSED'), { code: 'ECONNREFUSED' });
  return Promise.reject(new TypeError('fetch failed', { cause: refused }));
}

/** Makes every draw of the agent and the SDKs repeatable. */
export function seedRandom(seed) {
  let state = seed + 1;
  Math.random = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function useFakeTime() {
  beforeAll(async () => {
    // Time would race ahead of a module that is still being read from disk.
    await loadContextWindows();
    const [realFetch, realRandom] = [processState.underlyingFetch, Math.random];
    processState.underlyingFetch = route;
    seedRandom(12_345);
    // Some headers give times in whole seconds, so a run would otherwise depend on when in a second it began.
    vi.useFakeTimers({
      now: new Date().setMilliseconds(0),
      toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
    });
    // Real timers carry the operation's context to their callbacks, and fake ones do not.
    const fakeTimeout = globalThis.setTimeout;
    globalThis.setTimeout = Object.assign((run, ...rest) => fakeTimeout(AsyncResource.bind(run), ...rest), fakeTimeout);
    let running = true;
    void (async () => {
      for (await nextTurn(); running; await nextTurn()) vi.advanceTimersToNextTimer();
    })();
    return () => {
      running = false;
      vi.useRealTimers();
      [processState.underlyingFetch, Math.random] = [realFetch, realRandom];
    };
  });
  afterAll(() => simulators.clear());
}
