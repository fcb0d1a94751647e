import { classifyThrown, isMalformedOutput } from '@faultscope/core';
import { Answer } from '../formats/answer.ts';
import { checkOutput } from '../inspect/check-output.ts';
import { namedFailure, owesNoAnswer, readWholeBody, unreadableBody } from '../inspect/read-answer.ts';
import { repairOutput } from '../inspect/repair-output.ts';
import { LlmCallError } from '../llm-call-error.ts';
import type { Exchange } from './exchange.ts';
import { LightResponse } from './light-response.ts';
import { translationHidesFailure } from './lost-failure.ts';
import { TOO_LARGE } from './relay.ts';
import { relayedResponse } from './relayed-response.ts';

const MAX_BUFFERED_BYTES = 16 * 2 ** 20;
/** Some providers send headers at once and the body minutes later, and an SDK's timeout may end at the headers. */
const HEADERS_HELD_MS = 100;
const UTF8 = new TextDecoder();
const MAX_PARSED_EMBEDDINGS_BYTES = 64 * 1024;

/** Too large to be an error, and parsing the vectors would double the app's own work. */
function skimEmbeddings({ attempt: { answer } }: Exchange, bytes: Buffer): void {
  const tokens = /"(?:prompt|input)_tokens":\s*(\d+)/.exec(bytes.subarray(-1024).toString())?.[1];
  answer.countTokens(tokens && Number(tokens), undefined);
  answer.hasContent = true;
  answer.end();
}

/** Returns the body for the app, where it is not the one that came. */
function inspect({ call, attempt, format, head, translation }: Exchange, text: string): string | undefined {
  const { answer } = attempt;
  const { expectations, policy } = call.subject;
  const parsed = readWholeBody(format, text, answer);
  if (parsed === undefined && owesNoAnswer(head) && !translation) {
    answer.end();
    return undefined;
  }
  attempt.failure =
    parsed === undefined
      ? unreadableBody(head, text)
      : (namedFailure(head, answer) ?? checkOutput(expectations, answer));
  if (
    !attempt.failure ||
    !isMalformedOutput(attempt.failure.category) ||
    policy.onMalformed !== 'repair' ||
    !call.enforcing
  )
    return undefined;
  const repaired = answer.error ? undefined : repairOutput(format, expectations, text);
  attempt.repaired = repaired !== undefined;
  return repaired;
}

function translatedBody({ attempt, format, translation }: Exchange, repaired: string | undefined): string | undefined {
  if (repaired === undefined) return translation?.body();
  const answer = new Answer();
  const ofRepaired = attempt.target.outgoing?.translate?.(answer);
  readWholeBody(format, repaired, answer);
  return ofRepaired?.body();
}

/** Reads a 2xx answer that was not asked for as a stream. It is held whole, as it may yet turn out to be a failure. */
export async function readJson(exchange: Exchange): Promise<void> {
  const { call, attempt, caller, response, body } = exchange;
  const responseHeaders = attempt.target.outgoing?.responseHeaders;
  const timer = setTimeout(() => caller.open(response, responseHeaders), HEADERS_HELD_MS);
  const bytes = await body.readUpTo(MAX_BUFFERED_BYTES);
  clearTimeout(timer);

  let text: string | undefined;
  let changed: string | undefined;
  attempt.deliver = () => {
    const { caller } = exchange;
    if (exchange.translation && changed === undefined) {
      body.cancel();
      return caller.fail(new LlmCallError(attempt.failure ?? TOO_LARGE));
    }
    const isWhole = !caller.outlet && body.ended && !body.broken;
    if (
      isWhole &&
      caller.takesLightResponse &&
      changed === undefined &&
      !responseHeaders &&
      LightResponse.canStandFor(response)
    )
      return caller.respond(new LightResponse(response, bytes, text));
    const final = changed === undefined ? bytes : Buffer.from(changed);
    const headers = {
      ...responseHeaders,
      ...(changed !== undefined && { 'content-length': null }),
      ...(attempt.repaired && { 'x-faultscope-repaired': 'true' }),
    };
    if (isWhole) return caller.respond(relayedResponse(response, final, headers));
    caller.open(response, headers).write(final);
    if (body.broken) exchange.failWith(body.broken);
    else void body.finish(caller);
  };
  if (caller.left) return;
  if (body.broken) attempt.failure = classifyThrown(body.broken.error, Date.now()).failure;
  else if (!body.ended)
    Object.assign(attempt, { inspectionAbandoned: true, failure: exchange.translation && TOO_LARGE });
  else if (call.subject.operation === 'embeddings' && bytes.length > MAX_PARSED_EMBEDDINGS_BYTES)
    skimEmbeddings(exchange, bytes);
  else {
    text = UTF8.decode(bytes);
    changed = inspect(exchange, text);
    if (translationHidesFailure(exchange)) attempt.answer.complete = false;
    if (attempt.answer.complete && attempt.target.outgoing?.translate) changed = translatedBody(exchange, changed);
  }
}
