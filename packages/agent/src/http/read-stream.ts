import {
  asObject,
  classifyThrown,
  createFailure,
  type JsonObject,
  knownProviderNamed,
  type LlmFailure,
} from '@faultscope/core';
import { FORMATS } from '../formats/index.ts';
import { frameBytes } from '../formats/wire-format.ts';
import { checkOutput, endsInsideJson } from '../inspect/check-output.ts';
import { BLANK_LINE, type Piece } from '../inspect/frame-splitter.ts';
import { NO_TERMINAL_EVENT, StreamInspector } from '../inspect/stream-inspector.ts';
import type { AttemptResult, Verdict } from '../model/attempt.ts';
import type { Exchange } from './exchange.ts';
import type { AppResult, FetchCaller } from './fetch-caller.ts';
import type { Frame } from './hold.ts';
import { LlmCallError } from './llm-call-error.ts';
import { NOT_JOINED, Relay } from './relay.ts';
import { relayedResponse } from './relayed-response.ts';

export const CONNECTION_LOST = createFailure(
  'stream_interrupted',
  'connection_lost',
  'The connection broke during the stream',
);
export const TOO_LARGE: LlmFailure = createFailure('unknown', 'too_large', 'The answer is too large to translate');

const MAX_KEEP_ALIVE_BYTES = 64 * 1024;
const KEEP_ALIVE_TYPES: ReadonlySet<unknown> = new Set(['ping', 'keepalive', 'keep_alive']);

/** A stream that has been read as far as its verdict needs. */
interface Reading {
  readonly exchange: Exchange;
  readonly relay: Relay;
  /** From the frame that ends the answer on. They wait for the verdict, so the report is final when the app sees the end. */
  readonly tail: Frame[];
  /** What came after the last whole frame. */
  readonly rest: Uint8Array;
}

/** Reads a stream to its terminal event. The app has the headers at once, and the events that are not held as they come. */
export async function readStream(exchange: Exchange): Promise<AttemptResult<AppResult>> {
  const { caller, attempt, format, response, head, upstream, timer, answer, translation } = exchange;
  const body = caller.open(response, exchange.headers);
  const relay = new Relay(exchange, body, () => Boolean(translation) || splitter.framing === 'sse');
  const inspector = new StreamInspector(head, format, answer, { needsAllOutput: relay.rewrites });
  const { splitter } = inspector;
  const tail: Frame[] = [];

  function take(piece: Piece): void {
    const before = answer.outputChars + answer.otherPieces;
    const frame = { bytes: piece.bytes, event: inspector.read(piece) };
    const hasOutput = answer.outputChars + answer.otherPieces > before;
    const isEvents = (splitter.framing === 'sse' || splitter.framing === 'aws') && !inspector.abandoned;
    if (!isEvents && !translation) relay.lacksEvents();
    const isKeepAlive =
      isEvents && !answer.ended && !answer.error && (frame.event ? KEEP_ALIVE_TYPES.has(frame.event.type) : !hasOutput);
    if (!isEvents || (!isKeepAlive && (hasOutput || isProgress(frame.event)))) timer.progressed();
    // What passes through unread counts as content, so that no second attempt writes beside it.
    const passesUnread = inspector.abandoned && !relay.rewrites;
    const hasContent = answer.hasContent || passesUnread || answer.failure?.category === 'content_refused';
    if (attempt.firstContentAt === undefined && hasContent) exchange.onContent();
    if (answer.ended || answer.error || relay.hasStrayed || (relay.rewrites && inspector.abandoned)) tail.push(frame);
    else if (!translation) relay.add(frame, isKeepAlive);
    else if (attempt.firstContentAt !== undefined) relay.addWritten(translation.frames());
    if (passesUnread || (answer.complete && answer.hasContent && !relay.rewrites)) relay.flow();
  }

  for (timer.progressed(); tail.length === 0; ) {
    const chunk = await upstream.read();
    if (!chunk || attempt.lost) break;
    for (const piece of splitter.push(chunk)) take(piece);
    // An event that is still arriving is no silence.
    if (splitter.pendingBytes > MAX_KEEP_ALIVE_BYTES) timer.progressed();
    relay.flush();
    if (body.isFull && tail.length === 0) await timer.pausedFor(body.room());
  }
  relay.stop();
  let { bytes: rest, event } = tail.length > 0 ? { bytes: splitter.rest() } : inspector.readRest();
  if (event && (answer.complete || answer.error)) {
    // Clients drop a server-sent event that lacks its blank line.
    tail.push({ bytes: splitter.framing === 'sse' ? Buffer.concat([rest, BLANK_LINE]) : rest, event });
    rest = Buffer.alloc(0);
  }

  const cut =
    relay.rewrites && inspector.abandoned ? TOO_LARGE : upstream.broken || caller.left ? breakOf(exchange) : undefined;
  const named = inspector.verdict(cut);
  const checked =
    named || inspector.abandoned
      ? undefined
      : exchange.warnings.guard('Inspecting an answer', () => checkOutput(exchange.expectations, answer));
  attempt.inspectionAbandoned = inspector.abandoned || checked?.abandoned;
  if (answer.complete && !inspector.abandoned) exchange.host.endsStreams = true;
  return resultOf({ exchange, relay, tail, rest }, relay.hasStrayed ? NOT_JOINED : (named ?? checked?.failure));
}

/** Fetch ends a silent body by itself. Before any content that is a timeout, after which a call moves at once. */
function breakOf({ upstream, answer, clock }: Exchange): LlmFailure {
  const thrown =
    upstream.broken && !answer.hasContent ? classifyThrown(upstream.broken.error, clock.date()) : undefined;
  return thrown?.failure.category === 'timeout' ? thrown.failure : CONNECTION_LOST;
}

/** An event that adds no output is still progress if it names a step, such as a hosted tool's. */
const isProgress = (event: JsonObject | undefined): boolean =>
  typeof event?.type === 'string' && event.type !== 'response.in_progress';

/** Some servers end every stream with no terminal event. Until one has been seen to send it, its absence proves nothing. */
function mayBeWhole({ format, attempt, host, policy, expectations, answer }: Exchange, failure: LlmFailure): boolean {
  const isKnownToEnd =
    host.endsStreams || !(format.unfamiliar || format.isImitated) || knownProviderNamed(attempt.target.provider)?.api;
  const isWholeJson = Boolean(expectations.json) && answer.toolCalls.size === 0;
  if (failure !== NO_TERMINAL_EVENT || policy.onPartial || !answer.hasContent) return false;
  return (!isKnownToEnd || isWholeJson) && !endsInsideJson(expectations, answer);
}

function resultOf(reading: Reading, failure: LlmFailure | undefined): AttemptResult<AppResult> {
  const { exchange, relay } = reading;
  const { caller, answer, translation, policy, response, upstream } = exchange;
  const whole = answer.complete && failure !== NOT_JOINED && !(failure && translation?.hides(failure));
  const isSilent = failure !== undefined && !relay.rewrites && mayBeWhole(exchange, failure);
  const hasGoneOut = policy.mode === 'enforce' ? relay.hasDelivered : answer.hasContent;
  const delivered = hasGoneOut || isSilent || failure === NOT_JOINED || (whole && answer.hasContent);
  const resumption =
    failure && delivered && !answer.complete && !isSilent && failure !== NOT_JOINED && relay.resumption();
  if (resumption) caller.message.resumption = resumption;
  if (resumption && 'text' in resumption) caller.message.continuations++;
  const verdict: Verdict = failure
    ? { kind: 'failure', failure, whole, delivered, resumable: Boolean(resumption) }
    : { kind: 'answer' };

  const deliver: AppResult['deliver'] = (to) => {
    if (to !== caller && failure) failAgain(to, exchange, failure);
    else if (whole || !failure) finishWhole(reading);
    else finishCut(reading, failure, isSilent || policy.onPartial === 'mark' || policy.mode !== 'enforce');
  };
  return { ...verdict, output: { response, deliver, discard: upstream.cancel } };
}

function finishWhole({ exchange, relay, tail, rest }: Reading): void {
  const { caller, answer, translation, upstream, attempt } = exchange;
  const format = FORMATS[caller.request.format];
  if (translation) relay.addWritten(translation.lastFrames());
  else for (const frame of tail) relay.add(frame);
  // The connection broke, or went silent, after the finish reason.
  const lacksEnd = !answer.ended && !answer.error && !attempt.inspectionAbandoned;
  if (lacksEnd && !translation) relay.addWritten(format.streaming?.lastFrame ?? '');
  relay.flow();
  if (lacksEnd || relay.rewrites) {
    upstream.cancel();
    caller.body?.close();
  } else void caller.finishFrom(upstream, rest, true);
}

/** `asItCame` gives the app what it would have got without us, as far as the format allows. */
function finishCut({ exchange, relay, tail, rest }: Reading, failure: LlmFailure, asItCame: boolean): void {
  const { caller, answer, translation, upstream, policy, expectations } = exchange;
  const { body } = caller;
  const format = FORMATS[caller.request.format];
  upstream.cancel();
  // Half a tool call that is still held stays so. The opening does no harm, and some clients need it before an error.
  if (asItCame || !answer.hasContent) relay.flow();
  let isEnough = false;
  if (translation) {
    const error = { type: failure.category, message: failure.message, code: asObject(answer.error?.error).code };
    const event = answer.error && format.errorEvent?.(error);
    if (event) body?.write(frameBytes(format, event));
    // After a polite end, a client would take half of a call's arguments for all of them, or miss a call that was waiting.
    const losesOutput = answer.toolCalls.size > 0 || answer.error || answer.complete || failure === TOO_LARGE;
    isEnough = Boolean(event) || (asItCame && !losesOutput && !upstream.broken);
  } else if (answer.error || asItCame) {
    for (const bytes of [...tail.map((frame) => frame.bytes), rest]) body?.write(bytes);
    // Not every client throws at an error event, and half of some JSON is worse than an error.
    isEnough =
      !upstream.broken && (asItCame || (policy.onPartial !== 'throw' && !endsInsideJson(expectations, answer)));
  }
  if (isEnough) body?.close();
  else caller.fail(upstream.broken && failure !== NOT_JOINED ? upstream.broken.error : new LlmCallError(failure));
}

/** A stream can be read only once, so a resend gets just its error event, or an error of ours. */
function failAgain(caller: FetchCaller, { answer, response, headers }: Exchange, failure: LlmFailure): void {
  const format = FORMATS[caller.request.format];
  const error = { type: failure.category, message: failure.message, ...asObject(answer.error?.error) };
  const event = answer.error && caller.request.streaming ? format.errorEvent?.(error) : undefined;
  if (event) caller.respond(relayedResponse(response, frameBytes(format, event), headers));
  else caller.fail(new LlmCallError(failure));
}
