import { once } from 'node:events';
import { createServer as createHttp1Server, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createHttp2Server, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';

export type Listener = (
  request: IncomingMessage | Http2ServerRequest,
  response: ServerResponse | Http2ServerResponse,
) => void;

/** The ports that this process was last given, oldest first. */
const recentPorts: number[] = [];
/** Far fewer than any system has to give, so that a fresh one is soon found. */
const REMEMBERED_PORTS = 1000;
const MAX_TRIES = 20;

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

  /**
   * Port 0 takes a free one that no recent simulator had. The system gives a closed port out again at random, and an
   * agent would then hold the earlier simulator's open circuits and limits against this one.
   */
  async listen(port: number): Promise<void> {
    for (let tries = 1; ; tries++) {
      await once(this.#server.listen({ port, host: '127.0.0.1', backlog: 4096 }), 'listening');
      const given = this.port ?? port;
      if (port !== 0 || !recentPorts.includes(given) || tries === MAX_TRIES) {
        if (recentPorts.push(given) > REMEMBERED_PORTS) recentPorts.shift();
        return;
      }
      await this.close();
    }
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    for (const socket of this.#sockets) socket.destroy();
    await closed;
  }
}
