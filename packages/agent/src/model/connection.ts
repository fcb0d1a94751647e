import type { Fetch } from './request.ts';

export interface SignableRequest {
  url: URL;
  headers: Headers;
  body: string;
}

/** What a SigV4 signature is valid for. */
export interface SigningScope {
  region: string;
  service: string;
}

/** Gives the request with a fresh signature. */
export type Signer = (request: SignableRequest, scope: SigningScope) => Promise<SignableRequest>;

/** How a request reaches the network, where the global fetch and fixed headers will not do. */
export interface Connection {
  /** The client's own connection, with its proxy and its timeouts. */
  fetch?: Fetch;
  /** The timeout that `fetch` applies, for an attempt that goes another way. */
  timeoutMs?(): number | undefined;
  /** The signer of the client that made the request. */
  signer?: Signer;
  /** Run for each attempt, as a signature covers the address and the body, and expires within minutes. */
  sign?(request: SignableRequest): Promise<SignableRequest>;
}

/** A connection travels in a request's `init`, as undici's `dispatcher` does, and so stays with every copy of it. */
export const CONNECTION: unique symbol = Symbol.for('faultscope.connection');

export type ConnectionInit = RequestInit & { [CONNECTION]?: Connection };

export const connectionOf = (init: ConnectionInit | undefined): Connection | undefined => init?.[CONNECTION];
