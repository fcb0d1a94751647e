import type { Connection } from './connection.ts';
import type { ProviderError, SimulatedAnswer, SimulatedFormat } from './formats/format.ts';
import type { Json } from './json.ts';
import type { Reply } from './reply.ts';

export interface ReplyJob {
  connection: Connection;
  format: SimulatedFormat;
  reply: Reply;
  request: Json;
  streaming: boolean;
  answer: SimulatedAnswer;
  error: ProviderError | undefined;
}

/** Lets written bytes reach the client before a reset can overtake them. */
const BEFORE_CUT_MS = 30;

function waitHeaders({ retryAfterMs }: Reply, format: SimulatedFormat): Record<string, string> {
  if (retryAfterMs === undefined || format.api === 'gemini') return {};
  return retryAfterMs % 1000 === 0
    ? { 'retry-after': String(retryAfterMs / 1000) }
    : { 'retry-after-ms': String(retryAfterMs) };
}

class ReplyWriter {
  readonly #job: ReplyJob;

  constructor(job: ReplyJob) {
    this.#job = job;
  }

  async write(): Promise<void> {
    const { connection, format, reply, error, streaming } = this.#job;
    await this.#pause(reply.delayMs);
    if (reply.hang) return;
    if (reply.fail === 'network_error') return connection.reset();
    if (reply.body !== undefined || reply.status)
      return this.#head(reply.status ?? 200, 'application/json').end(reply.body);
    if (error && !(reply.inside200 && streaming)) {
      return this.#head(reply.inside200 ? 200 : error.status, 'application/json', {
        ...error.headers,
        ...waitHeaders(reply, format),
      }).end(JSON.stringify(error.body));
    }
    await (streaming ? this.#writeStream() : this.#writeJson());
  }

  #head(status: number, type: string, headers: Record<string, string> = {}): Connection {
    const { connection, format, answer, reply } = this.#job;
    connection.head(status, {
      'content-type': type,
      [format.requestIdHeader]: `req_${answer.serial}`,
      ...headers,
      ...reply.headers,
    });
    return connection;
  }

  async #writeJson(): Promise<void> {
    const { connection, format, reply, answer, request } = this.#job;
    const text = JSON.stringify(format.body(answer, request));
    this.#head(200, 'application/json');
    if (reply.firstContentDelayMs) connection.flush();
    await this.#pause(reply.firstContentDelayMs, ' ');
    if (!reply.interrupt) return connection.end(text);
    await connection.write(text.slice(0, text.length / 2));
    await this.#interrupt();
  }

  async #writeStream(): Promise<void> {
    const { connection, format, reply, answer, request, error } = this.#job;
    const { opening, content, closing } = format.stream(answer, request);
    const breaks = error !== undefined || reply.interrupt !== undefined;
    const bytes = (frames: string): Buffer => Buffer.from(frames, format.binaryStreamType ? 'latin1' : 'utf8');
    this.#head(200, format.binaryStreamType ?? 'text/event-stream').flush();
    for (const frame of opening) await connection.write(bytes(frame));
    await this.#pause(reply.firstContentDelayMs, format.keepAlive);
    for (const frame of breaks ? content.slice(0, reply.afterChunks ?? 0) : content) {
      await connection.write(bytes(frame));
      await this.#pause(reply.chunkDelayMs);
    }
    if (error) {
      // On its own, as some SDKs only notice an error that starts a network chunk.
      await this.#pause(BEFORE_CUT_MS);
      connection.end(bytes(format.errorEvent(error)));
    } else if (breaks) await this.#interrupt();
    else connection.end(bytes(closing.join('')));
  }

  async #interrupt(): Promise<void> {
    const { connection, reply } = this.#job;
    if (reply.interrupt === 'close') connection.end();
    if (reply.interrupt !== 'cut') return;
    await this.#pause(BEFORE_CUT_MS);
    connection.reset();
  }

  /** On the global timers, so that a test's fake timers drive it. It throws if the client leaves. */
  async #pause(milliseconds = 0, keepAlive?: string): Promise<void> {
    if (milliseconds === 0) return;
    const { connection, reply } = this.#job;
    connection.closed.throwIfAborted();
    const { promise, resolve } = Promise.withResolvers<unknown>();
    const timer = setTimeout(resolve, milliseconds);
    const beat =
      keepAlive && reply.keepAliveMs
        ? setInterval(() => connection.write(keepAlive)?.catch(resolve), reply.keepAliveMs)
        : undefined;
    connection.closed.addEventListener('abort', resolve);
    await promise;
    connection.closed.removeEventListener('abort', resolve);
    clearTimeout(timer);
    clearInterval(beat);
    connection.closed.throwIfAborted();
  }
}

export async function writeReply(job: ReplyJob): Promise<void> {
  try {
    await new ReplyWriter(job).write();
  } catch (error) {
    // The client leaving ends a pause; anything else is a fault in the script.
    if (!job.connection.closed.aborted) throw error;
  }
}
