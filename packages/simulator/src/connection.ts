import { once } from 'node:events';
import type { ServerResponse } from 'node:http';

/** The way back to one client: a socket, or the promise of an in-process fetch. */
export interface Connection {
  /** Aborted once the response has ended or the client has left. */
  readonly closed: AbortSignal;
  /** The headers leave with the first bytes, or on `flush`. */
  head(status: number, headers: Record<string, string>): void;
  flush(): void;
  /** Returns a promise where the client has to catch up first. */
  write(chunk: string | Uint8Array): Promise<unknown> | undefined;
  end(chunk?: string | Uint8Array): void;
  /** Breaks the connection off. */
  reset(): void;
}

export function socketConnection(response: ServerResponse): Connection {
  const closed = new AbortController();
  response.once('close', () => closed.abort());
  return {
    closed: closed.signal,
    head: (status, headers) => void response.writeHead(status, headers),
    flush: () => response.flushHeaders(),
    write: (chunk) => (response.write(chunk) ? undefined : once(response, 'drain', { signal: closed.signal })),
    end: (chunk) => void response.end(chunk),
    reset: () => void (response.headersSent ? response.destroy() : response.socket?.resetAndDestroy()),
  };
}

const socketError = (message: string, code: string): TypeError =>
  new TypeError(message, { cause: Object.assign(new Error(`read ${code}`), { code }) });

/** Fails as Node's fetch does. `signal` is the client's. */
export function inProcessConnection(signal: AbortSignal): { connection: Connection; response: Promise<Response> } {
  const closed = new AbortController();
  const { promise, resolve, reject } = Promise.withResolvers<Response>();
  let controller!: ReadableStreamDefaultController<Uint8Array>;
  const body = new ReadableStream<Uint8Array>({
    start: (given) => {
      controller = given;
    },
    cancel: () => closed.abort(),
  });
  const fail = (beforeHeaders: unknown, inBody = beforeHeaders): void => {
    reject(beforeHeaders);
    controller.error(inBody);
    closed.abort();
  };
  signal.addEventListener('abort', () => fail(signal.reason), { signal: closed.signal });
  let pending: ResponseInit | undefined;

  const connection: Connection = {
    closed: closed.signal,
    head(status, headers) {
      pending = { status, headers };
    },
    flush() {
      if (pending) resolve(new Response(pending.status === 204 ? null : body, pending));
      pending = undefined;
    },
    write(chunk) {
      connection.flush();
      if (!closed.signal.aborted && chunk.length > 0) controller.enqueue(Buffer.from(chunk));
      return undefined;
    },
    end(chunk = '') {
      connection.write(chunk);
      if (!closed.signal.aborted) controller.close();
      closed.abort();
    },
    reset: () => fail(socketError('fetch failed', 'ECONNRESET'), socketError('terminated', 'UND_ERR_SOCKET')),
  };
  return { connection, response: promise };
}
