import { classifyThrown } from '@faultscope/core';
import { namedFailure, readWholeBody, unreadableBody } from '../inspect/read-answer.ts';
import type { Exchange } from './exchange.ts';
import { relayedResponse } from './relayed-response.ts';

const MAX_BUFFERED_BYTES = 16 * 2 ** 20;
/** Some providers send headers at once and the body minutes later, and an SDK's timeout may end at the headers. */
const HEADERS_HELD_MS = 100;
const MAX_PARSED_EMBEDDINGS_BYTES = 64 * 1024;

function inspect({ call, attempt, format, head }: Exchange, bytes: Buffer): void {
  const { answer } = attempt;
  if (call.subject.operation === 'embeddings' && bytes.length > MAX_PARSED_EMBEDDINGS_BYTES) {
    // Too large to be an error, and parsing the vectors would double the app's own work.
    const tokens = /"(?:prompt|input)_tokens":\s*(\d+)/.exec(bytes.subarray(-1024).toString())?.[1];
    answer.countTokens(tokens && Number(tokens), undefined);
    answer.hasContent = true;
    answer.end();
    return;
  }
  const text = new TextDecoder().decode(bytes);
  const parsed = readWholeBody(format, text, answer);
  attempt.failure = parsed === undefined ? unreadableBody(head, text) : namedFailure(head, answer);
}

/** Reads a 2xx answer that was not asked for as a stream. It is held whole, as it may yet turn out to be a failure. */
export async function readJson(exchange: Exchange): Promise<void> {
  const { attempt, caller, response, body } = exchange;
  const timer = setTimeout(() => caller.open(response), HEADERS_HELD_MS);
  const bytes = await body.readUpTo(MAX_BUFFERED_BYTES);
  clearTimeout(timer);

  attempt.deliver = () => {
    if (!caller.outlet && body.ended && !body.broken) return caller.respond(relayedResponse(response, bytes));
    caller.open(response).write(bytes);
    if (body.broken) exchange.failWith(body.broken);
    else void body.finish(caller);
  };
  if (caller.left) return;
  if (body.broken) attempt.failure = classifyThrown(body.broken.error, Date.now()).failure;
  else if (body.ended) inspect(exchange, bytes);
  else attempt.inspectionAbandoned = true;
}
