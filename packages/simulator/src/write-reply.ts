import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import type { ProviderError, SimulatedAnswer, SimulatedFormat } from './formats/format.ts';
import type { Json } from './json.ts';
import type { Reply } from './reply.ts';

export interface ReplyJob {
  response: ServerResponse;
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
  readonly #closed = new AbortController();

  constructor(job: ReplyJob) {
    this.#job = job;
    job.response.once('close', () => this.#closed.abort());
  }

  async write(): Promise<void> {
    const { response, format, reply, error, streaming } = this.#job;
    await this.#pause(reply.delayMs);
    if (reply.hang) return;
    if (reply.fail === 'network_error') return void response.socket?.resetAndDestroy();
    if (reply.body !== undefined || reply.status)
      return void this.#head(reply.status ?? 200, 'application/json').end(reply.body);
    if (error && !(reply.inside200 && streaming)) {
      return void this.#head(reply.inside200 ? 200 : error.status, 'application/json', waitHeaders(reply, format)).end(
        JSON.stringify(error.body),
      );
    }
    await (streaming ? this.#writeStream() : this.#writeJson());
  }

  #head(status: number, type: string, headers: Record<string, string> = {}): ServerResponse {
    const { response, format, answer, reply } = this.#job;
    return response.writeHead(status, {
      'content-type': type,
      [format.requestIdHeader]: `req_${answer.serial}`,
      ...headers,
      ...reply.headers,
    });
  }

  async #writeJson(): Promise<void> {
    const { response, format, reply, answer, request } = this.#job;
    const text = JSON.stringify(format.body(answer, request));
    this.#head(200, 'application/json');
    if (reply.firstContentDelayMs) response.flushHeaders();
    await this.#pause(reply.firstContentDelayMs, ' ');
    if (!reply.interrupt) return void response.end(text);
    response.write(text.slice(0, text.length / 2));
    await this.#interrupt();
  }

  async #writeStream(): Promise<void> {
    const { response, format, reply, answer, request, error } = this.#job;
    const { opening, content, closing } = format.stream(answer, request);
    const breaks = error !== undefined || reply.interrupt !== undefined;
    this.#head(200, 'text/event-stream').flushHeaders();
    for (const frame of opening) response.write(frame);
    await this.#pause(reply.firstContentDelayMs, format.keepAlive);
    for (const frame of breaks ? content.slice(0, reply.afterChunks ?? 0) : content) {
      if (!response.write(frame)) await once(response, 'drain', { signal: this.#closed.signal });
      await this.#pause(reply.chunkDelayMs);
    }
    if (error) {
      // On its own, as some SDKs only notice an error that starts a network chunk.
      await this.#pause(BEFORE_CUT_MS);
      response.end(format.errorEvent(error));
    } else if (breaks) await this.#interrupt();
    else response.end(closing.join(''));
  }

  async #interrupt(): Promise<void> {
    const { response, reply } = this.#job;
    if (reply.interrupt === 'close') response.end();
    if (reply.interrupt !== 'cut') return;
    await this.#pause(BEFORE_CUT_MS);
    response.destroy();
  }

  async #pause(milliseconds = 0, keepAlive?: string): Promise<void> {
    if (milliseconds === 0) return;
    const { response, reply } = this.#job;
    const timer =
      keepAlive && reply.keepAliveMs ? setInterval(() => response.write(keepAlive), reply.keepAliveMs) : undefined;
    await delay(milliseconds, undefined, { signal: this.#closed.signal }).finally(() => clearInterval(timer));
  }
}

export async function writeReply(job: ReplyJob): Promise<void> {
  try {
    await new ReplyWriter(job).write();
  } catch (error) {
    // The client leaving ends a pause; anything else is a fault in the script.
    if (!job.response.destroyed) throw error;
  }
}
