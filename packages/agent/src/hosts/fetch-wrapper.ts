import { AsyncLocalStorage } from 'node:async_hooks';
import { CARRIAGE, type CarriedInit, carriageOf } from '../model/carriage.ts';
import type { Fetch } from '../model/request.ts';
import { unsupportedNode } from './node-version.ts';
import { processState } from './process-state.ts';

/** The way to the network: the request's own carriage if it has one, or else the fetch that we wrapped. */
export const underlyingFetch: Fetch = (input, init) => {
  const carriage = carriageOf(init);
  const send = carriage?.fetch ?? processState.underlyingFetch ?? globalThis.fetch;
  if (!carriage) return send(input, init);
  processState.carrying ??= new AsyncLocalStorage();
  const { carrying } = processState;
  // A handler that is built on fetch comes back through the wrapper, and must not start a second call there.
  const carry = (headers: RequestInit['headers']): Promise<Response> =>
    carrying.run(true, () => send(input, { ...init, headers, [CARRIAGE]: undefined } as CarriedInit));
  if (!carriage.sign) return carry(init?.headers);
  const unsigned = { url: new URL(String(input)), headers: new Headers(init?.headers), body: String(init?.body) };
  return carriage.sign(unsigned).then(carry);
};

/** Inert until `register()` runs. */
export const wrappedFetch: Fetch = function fetch(input, init) {
  const { registration } = processState;
  return registration && !processState.carrying?.getStore()
    ? registration.fetch(input, init)
    : underlyingFetch(input, init);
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
