import { once } from 'node:events';
import { ServerResponse } from 'node:http';
import type { Http2ServerResponse } from 'node:http2';
import type { Writable } from 'node:stream';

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

export function socketConnection(response: ServerResponse | Http2ServerResponse): Connection {
  const body: Writable = response;
  const http1 = response instanceof ServerResponse ? response : undefined;
  const closed = new AbortController();
  body.once('close', () => closed.abort());
  return {
    closed: closed.signal,
    head(status, headers) {
      response.statusCode = status;
      for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    },
    flush: () =>
      response instanceof ServerResponse ? response.flushHeaders() : void response.writeHead(response.statusCode),
    write: (chunk) => (body.write(chunk) ? undefined : once(body, 'drain', { signal: closed.signal })),
    end: (chunk) => void body.end(chunk),
    reset: () =>
      void (http1 && !http1.headersSent
        ? http1.socket?.resetAndDestroy()
        : body.destroy(http1 ? undefined : new Error('reset'))),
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
