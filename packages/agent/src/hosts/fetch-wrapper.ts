import { AsyncLocalStorage } from 'node:async_hooks';
import { CONNECTION, type ConnectionInit, connectionOf } from '../model/connection.ts';
import type { Fetch } from '../model/request.ts';
import { unsupportedNode } from './node-version.ts';
import { processState } from './process-state.ts';

/** The way to the network: the request's own connection if it has one, or else the fetch that we wrapped. */
export const underlyingFetch: Fetch = (input, init) => {
  const connection = connectionOf(init);
  const send = connection?.fetch ?? processState.underlyingFetch ?? globalThis.fetch;
  if (!connection) return send(input, init);
  processState.insideHandler ??= new AsyncLocalStorage();
  const { insideHandler } = processState;
  // A handler that is built on fetch comes back through the wrapper, and must not start a second call there.
  const sendAs = (changes?: RequestInit): Promise<Response> =>
    insideHandler.run(true, () => send(input, { ...init, ...changes, [CONNECTION]: undefined } as ConnectionInit));
  if (!connection.sign) return sendAs();
  const url = new URL(input instanceof Request ? input.url : input);
  return connection
    .sign({ url, headers: new Headers(init?.headers), body: String(init?.body) })
    .then(({ headers, body }) => sendAs({ headers, body }));
};

/** Inert until `register()` runs. */
export const wrappedFetch: Fetch = function fetch(input, init) {
  const { registration } = processState;
  return registration && !processState.insideHandler?.getStore()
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
