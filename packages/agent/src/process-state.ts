import { AsyncLocalStorage } from 'node:async_hooks';
import type { Registration } from './agent.ts';
import type { Fetch } from './intercept/llm-request.ts';
import type { Scope } from './operation.ts';

interface ProcessState {
  /** The fetch that was global before our wrapper. */
  underlyingFetch?: Fetch;
  registration?: Registration;
  scope: AsyncLocalStorage<Scope>;
}

const KEY: unique symbol = Symbol.for('faultscope.agent.state.v1');
const holder = globalThis as { [KEY]?: ProcessState };
holder[KEY] ??= { scope: new AsyncLocalStorage() };

/** Kept on the global object because bundlers such as Next.js load one copy of this package per entry point. */
export const processState: ProcessState = holder[KEY];
