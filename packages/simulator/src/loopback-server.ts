import { once } from 'node:events';
import { createServer as createHttp1Server, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttp2Server, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';

export type Listener = (
  request: IncomingMessage | Http2ServerRequest,
  response: ServerResponse | Http2ServerResponse,
) => void;

/** Serves HTTP/1.1 and plain HTTP/2 on one port. The AWS SDK speaks the latter, without asking first. */
export class LoopbackServer {
  readonly #sockets = new Set<Socket>();
  readonly #server: Server;

  constructor(listener: Listener) {
    const [http1, http2] = [createHttp1Server(listener), createHttp2Server(listener)];
    this.#server = createServer({ noDelay: true }, (socket) => {
      this.#sockets.add(socket);
      socket.on('close', () => this.#sockets.delete(socket)).on('error', () => socket.destroy());
      socket.once('data', (first: Buffer) => {
        socket.pause().unshift(first);
        if (first.toString('latin1', 0, 3) === 'PRI') http2.emit('connection', socket);
        else {
          http1.emit('connection', socket);
          socket.resume();
        }
      });
    });
  }

  /** Undefined unless it is listening. */
  get port(): number | undefined {
    return (this.#server.address() as AddressInfo | null)?.port;
  }

  async listen(port: number): Promise<void> {
    await once(this.#server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }
}
