import type { IncomingMessage } from 'node:http';
import { URGENT_HEADER } from '@faultscope/core';
import { countSpans, WriterBusyError } from '@faultscope/store';
import type { Reply } from '../http/reply.ts';
import type { Services } from '../services.ts';
import { decodeOtlp } from './decode-otlp.ts';
import { LabelLimit } from './label-limit.ts';
import { LIMITS, RequestError } from './limits.ts';
import { CONTENT_TYPES, encodingOf, otlpError, otlpSuccess } from './otlp-response.ts';
import { readBody } from './read-body.ts';
import { sortSpans } from './sort-spans.ts';

/** `POST /v1/traces`. A 200 means stored. */
export class Ingest {
  readonly #services: Services;
  readonly #labels = new LabelLimit();
  #bytesHeld = 0;
  #lastLogged: unknown;

  constructor(services: Services) {
    this.#services = services;
  }

  async handle(request: IncomingMessage): Promise<Reply> {
    let held = 0;
    const hold = (bytes: number): void => {
      if (this.#bytesHeld + bytes > LIMITS.bytesInProgress) throw new WriterBusyError();
      held += bytes;
      this.#bytesHeld += bytes;
    };
    const reply = await this.#store(request, hold).catch((error: unknown) => this.#refuse(request, error));
    this.#bytesHeld -= held;
    this.#services.metrics.requests.inc({ status: reply.status });
    return reply;
  }

  async #store(request: IncomingMessage, hold: (bytes: number) => void): Promise<Reply> {
    const { store, metrics, senderLag, openCalls } = this.#services;
    const encoding = encodingOf(request);
    if (!encoding)
      throw new RequestError(415, `Content-Type must be ${CONTENT_TYPES.protobuf} or ${CONTENT_TYPES.json}`);
    const body = await readBody(request, hold);
    // Before decoding, or an overloaded server would spend all of its time on batches that it then refuses.
    store.writer.assertRoom();
    const context = { now: Date.now(), retentionDays: store.retentionDays, warnings: new Set<string>() };
    const { rejections, ignored, openCallLists, ...batch } = sortSpans(decodeOtlp(body, encoding), context);
    const groups = openCallLists.flatMap((list) => list.groups);
    for (const labelled of [...batch.calls, ...batch.runEvents, ...groups]) this.#labels.apply(labelled, context);
    for (const call of batch.calls) call.arrivedMs = context.now;
    senderLag.note(batch.calls, context.now);
    const stored = store.writer.write(batch);
    if (request.headers[URGENT_HEADER]) store.writer.hurry();
    await stored;
    // Only now, as a list leaves out the calls that ended in this batch, and alerts must not lose sight of them.
    for (const list of openCallLists) openCalls.replace(list);

    metrics.spans.inc({ result: 'accepted' }, countSpans(batch));
    metrics.spans.inc({ result: 'rejected' }, rejections.length);
    metrics.spans.inc({ result: 'ignored' }, ignored);
    const dropped = String(request.headers['x-faultscope-dropped']);
    if (/^\d{1,12}$/.test(dropped)) metrics.droppedByAgents.inc(Number(dropped));
    return otlpSuccess(request, rejections.length, [...rejections, ...context.warnings]);
  }

  #refuse(request: IncomingMessage, error: unknown): Reply {
    if (error instanceof RequestError) return otlpError(request, error.status, error.message);
    // OTLP allows 429 too, but Python's exporter drops a batch that gets one.
    if (error instanceof WriterBusyError)
      return otlpError(request, 503, 'Storage is behind. Send the batch again shortly.');
    // All the requests that shared an insert get its error, which is worth one line.
    if (request.complete && error !== this.#lastLogged) {
      this.#lastLogged = error;
      this.#services.log.error({ err: error }, 'spans could not be stored');
    }
    return otlpError(request, 503, 'Storage is unavailable. Send the batch again shortly.', 5);
  }
}
