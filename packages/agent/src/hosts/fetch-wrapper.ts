import type { Fetch } from '../model/request.ts';
import { unsupportedNode } from './node-version.ts';
import { processState } from './process-state.ts';

export const underlyingFetch: Fetch = (input, init) => (processState.underlyingFetch ?? globalThis.fetch)(input, init);

/** Inert until `register()` runs. */
export const wrappedFetch: Fetch = function fetch(input, init) {
  const { registration } = processState;
  return registration ? registration.fetch(input, init) : underlyingFetch(input, init);
};

/** On each reload, `next dev` puts back the fetch that it started with. Any other assignment stands. */
function outlastReloads(original: Fetch): void {
  let current: Fetch = globalThis.fetch;
  Object.defineProperty(globalThis, 'fetch', {
    configurable: true,
    get: () => current,
    set(next: Fetch) {
      current = next === original ? wrappedFetch : next;
    },
  });
}

/** Runs at import: imports are hoisted, so clients that keep a reference to fetch are often built before `register()`. */
export function installFetchWrapper(): void {
  if (processState.underlyingFetch || unsupportedNode) return;
  processState.underlyingFetch = globalThis.fetch;
  // Frameworks mark their own wrapper with properties, and wrap again if those are gone.
  globalThis.fetch = Object.assign(wrappedFetch, globalThis.fetch);
  if (process.env.NEXT_RUNTIME && process.env.NODE_ENV === 'development') outlastReloads(processState.underlyingFetch);
}
