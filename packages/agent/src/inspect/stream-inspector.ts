import { createFailure, isObject, type JsonObject, type LlmFailure, parseJson } from '@faultscope/core';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { Answer } from '../formats/answer.ts';
import { isEmbeddedError } from '../formats/embedded-error.ts';
import { decodeMessage } from '../formats/event-stream.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import { BLANK_LINE, FrameSplitter, MAX_FRAME_BYTES, type Piece } from './frame-splitter.ts';
import { namedFailure, type ResponseHead, readEvent, readWholeBody, unreadableBody } from './read-answer.ts';

/** Past either, or at a frame that is too long, inspection is given up and the output only passes through. */
const MAX_STREAM_BYTES = 64 * 2 ** 20;
const MAX_OUTPUT_CHARS = 2 * 2 ** 20;
const PARTS = '"parts"';
const LEADING_TYPE = /^\{\s*"type":\s*"([\w.]+)"/;

export const NO_TERMINAL_EVENT: LlmFailure = createFailure(
  'stream_interrupted',
  'no_terminal_event',
  'The stream ended without its terminal event',
);
const CORRUPT_EVENT = createFailure('stream_interrupted', 'corrupt_event', 'An event of the stream is corrupt');

/** A parse that fails costs far more than this look. */
const mayBeObject = (text: string): boolean => text.trimStart().startsWith('{') && text.trimEnd().endsWith('}');

/**
 * Reads a streamed answer, frame by frame. Once it has given up on the output, it still follows the events for
 * how the stream ends: an SDK cancels the body after the terminal event, and that is no cancelled call.
 */
export class StreamInspector {
  readonly splitter: FrameSplitter;
  abandoned = false;
  /** Not even the stream's end is looked for. */
  #stopped = false;
  readonly #needsAllOutput: boolean;
  readonly #head: ResponseHead;
  readonly #format: WireFormat;
  readonly #answer: Answer;
  /** It has no `onError`, for which it would build an Error at each stray line. */
  readonly #parser = createParser({ onEvent: (event) => this.#onEvent(event) });
  /** The chunks of a body that is one document, and is read at its end. */
  #document: Buffer[] = [];
  /** Of such a body: its first character, and its last few. */
  #firstChar = '';
  #lastChars = '';
  /** The latest frame, if it was no event. */
  #stray = '';
  #endsInsideMessage = false;
  #event: JsonObject | undefined;
  #bytes = 0;

  constructor(head: ResponseHead, format: WireFormat, answer: Answer, { needsAllOutput = false } = {}) {
    this.splitter = new FrameSplitter(head.headers.get('content-type') ?? '', format.unfamiliar);
    this.#needsAllOutput = needsAllOutput;
    this.#head = head;
    this.#format = format;
    this.#answer = answer;
  }

  /** Takes each of the splitter's pieces in turn, and returns its event, if it has one. */
  read({ bytes, frame }: Piece): JsonObject | undefined {
    this.#event = undefined;
    this.#bytes += bytes.length;
    const maxBytes = this.splitter.framing === 'whole' ? MAX_FRAME_BYTES : MAX_STREAM_BYTES;
    if (frame !== bytes || this.#bytes > maxBytes) this.#abandon();
    try {
      if (frame && !this.#stopped) this.#readFrame(frame);
    } catch {
      this.abandoned = this.#stopped = true;
    }
    if (this.#answer.outputChars > MAX_OUTPUT_CHARS) this.#abandon();
    return this.#stopped ? undefined : this.#event;
  }

  /** Once no more bytes will come: reads what is after the last whole frame, as a last event may lack its line end. */
  readRest(): { bytes: Buffer; event?: JsonObject } {
    const { framing } = this.splitter;
    const { bytes, frame } = this.splitter.finish();
    this.#endsInsideMessage = framing === 'aws' && bytes.length > 0;
    // The start of a frame that is too long cannot tell whether all of it came.
    if (frame !== bytes || bytes.length === 0 || (framing !== 'sse' && framing !== 'lines')) return { bytes };
    const ended = Buffer.concat([bytes, BLANK_LINE]);
    return { bytes, event: this.read({ bytes: ended, frame: ended }) };
  }

  /** The verdict on a stream that is all at hand. */
  readAll(stream: Uint8Array): LlmFailure | undefined {
    for (const piece of this.splitter.push(stream)) this.read(piece);
    this.readRest();
    return this.verdict();
  }

  /** `cut` is the failure to report if the connection broke. */
  verdict(cut?: LlmFailure): LlmFailure | undefined {
    const answer = this.#answer;
    if (this.abandoned) {
      const named = namedFailure(this.#head, answer);
      if (named) return named;
      // With its output unread, a stream that ends politely is taken to be whole.
      answer.complete ||= !cut;
      return answer.complete ? undefined : cut;
    }
    const document = Buffer.concat(this.#document).toString().trimStart();
    if (document) readWholeBody(this.#format, document, answer);
    if (this.#stray && !answer.error && !answer.complete) {
      // Gemini reports a mid-stream failure as bare JSON after its events.
      const stray = parseJson(this.#stray.slice(this.#stray.lastIndexOf('\n{') + 1));
      if (isObject(stray) && isEmbeddedError(stray)) answer.error = stray;
    }
    const failure = namedFailure(this.#head, answer);
    if (failure || answer.complete) return failure;
    if (cut) return cut;
    if (document.startsWith('<')) return unreadableBody(this.#head, document);
    // In a format that we do not know, a terminal event is missed only where the stream has promised one.
    if (this.#format.unfamiliar && answer.hasContent && !answer.hasOpenChoice && !this.#endsInsideMessage) {
      answer.end();
      return undefined;
    }
    return NO_TERMINAL_EVENT;
  }

  #abandon(): void {
    this.abandoned = true;
    this.#stopped ||= this.#needsAllOutput || this.splitter.framing === 'whole';
    this.#document = [];
  }

  #readFrame(frame: Buffer): void {
    const { framing } = this.splitter;
    if (framing === 'sse') {
      const text = frame.toString().trimStart();
      this.#stray = text || this.#stray;
      this.#parser.feed(text);
    } else if (framing === 'lines') this.#onEvent({ data: frame.toString().trim() });
    else if (framing === 'aws') this.#readMessage(frame);
    else if (framing === 'whole') this.#keepDocument(frame);
    else this.#answer.addOtherOutput();
  }

  #readMessage(message: Buffer): void {
    const answer = this.#answer;
    if (answer.failure === CORRUPT_EVENT) return;
    try {
      this.#event = decodeMessage(message);
      if (!answer.error && !answer.ended) this.#readEvent(this.#event);
    } catch {
      // The client checks the same checksums, and will throw.
      answer.failure = CORRUPT_EVENT;
    }
  }

  /** Gemini's streamed array is parsed only at its end, and must not be held back until then. */
  #keepDocument(chunk: Buffer): void {
    this.#document.push(chunk);
    const recent = this.#lastChars + chunk.toString();
    this.#lastChars = recent.slice(-PARTS.length);
    this.#firstChar ||= /[{[<]/.exec(recent)?.[0] ?? '';
    this.#answer.hasContent ||= this.#firstChar === '[' && recent.includes(PARTS);
  }

  #onEvent({ event, data }: EventSourceMessage): void {
    const answer = this.#answer;
    this.#stray = '';
    if (answer.error || answer.ended) return;
    const isDone = data.startsWith('[DONE]');
    const json = mayBeObject(data) ? parseJson(data) : undefined;
    if (isObject(json)) this.#event = json;
    if (isDone) answer.end();
    else if (event === 'error') answer.error = isObject(json) ? json : { message: data };
    else if (isObject(json)) this.#readEvent(json);
    else if (this.abandoned) this.#skim({ type: event ?? LEADING_TYPE.exec(data)?.[1] });
    else if (data.trim() && this.#format.unfamiliar) answer.addOtherOutput();
  }

  #readEvent(event: JsonObject): void {
    if (this.abandoned) this.#skim(event);
    else readEvent(this.#format, event, this.#answer);
  }

  /** Takes from an event only how the answer ends and what it used. Of an event that was cut, only the type is known. */
  #skim(event: JsonObject): void {
    const [answer, seen] = [this.#answer, new Answer()];
    readEvent(this.#format, event, seen);
    answer.addOtherOutput();
    answer.identify(seen.id, seen.model);
    answer.inputTokens ??= seen.inputTokens;
    answer.countTokens({ output: seen.outputTokens });
    answer.error = seen.error;
    answer.finish(seen.finishReason);
    if (seen.ended) answer.end();
  }
}
