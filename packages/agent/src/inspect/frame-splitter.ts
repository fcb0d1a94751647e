import { EVENT_STREAM_TYPE } from '../formats/event-stream.ts';

/** Server-sent events, AWS's binary messages, JSON lines, one JSON or HTML document, or bytes that we cannot read. */
export type Framing = 'sse' | 'aws' | 'lines' | 'whole' | 'opaque';

export interface Piece {
  /** To be passed on. A stream's pieces and its `rest` add up to the stream. */
  readonly bytes: Buffer;
  /** To be read: `bytes` itself, unless its frame is too long. Then the last piece has the frame's start, and the others nothing. */
  readonly frame: Buffer | undefined;
}

export const MAX_FRAME_BYTES = 4 * 2 ** 20;
export const BLANK_LINE = Buffer.from('\n\n');
/** Enough of a frame to tell what kind of event it is. */
const START_BYTES = 4096;
const LEAST_AWS_MESSAGE_BYTES = 16;
const FRAME_END = { sse: /\r\n\r\n|\n\r\n|\n\n|\r\r/g, lines: /\n/g };
/** With a byte order mark, in bytes that are read as Latin-1. */
const LEADING_SPACE = /^[\s\xEF\xBB\xBF]+/;
const DOCUMENT = /^[{[<]/;

/** Servers mislabel their streams, so the first bytes count for more than the type. */
function framingOf(type: string, isUnfamiliar: boolean, chunk: Buffer): Framing | undefined {
  const start = chunk.toString('latin1').replace(LEADING_SPACE, '');
  if (!start) return undefined;
  if (/ndjson|jsonl|stream\+json/.test(type)) return 'lines';
  if (isUnfamiliar && !/^(data|event):/.test(start)) {
    // Any service can live at `/api/generate`, and answer with plain text or an image.
    const isReadable = type ? /json|html|event-stream/.test(type) : DOCUMENT.test(start);
    if (!isReadable) return 'opaque';
    if (/^\{.*\}\r?\n/.test(start)) return 'lines';
    if (/json|html/.test(type) && !start.startsWith(':')) return 'whole';
  }
  return DOCUMENT.test(start) ? 'whole' : 'sse';
}

const startOf = (frame: Buffer): Buffer => Buffer.concat([frame.subarray(0, START_BYTES), BLANK_LINE]);

/** Cuts a stream into the frames of its events, so that each is read, and passed on, whole. Where it has no events, its chunks are its frames. */
export class FrameSplitter {
  /** Unset until the stream has brought more than white space. */
  framing: Framing | undefined;
  readonly #contentType: string;
  readonly #isUnfamiliar: boolean;
  #pending: Buffer[] = [];
  #pendingBytes = 0;
  /** The last bytes of the unfinished frame, as a blank line can span two chunks. */
  #tail = '';
  /** Set while the unfinished frame is too long to keep. */
  #start: Buffer | undefined;

  constructor(contentType: string, isUnfamiliar = false) {
    this.#contentType = contentType;
    this.#isUnfamiliar = isUnfamiliar;
    if (contentType.includes(EVENT_STREAM_TYPE)) this.framing = 'aws';
  }

  /** What has come since the last piece. */
  get pendingBytes(): number {
    return this.#pendingBytes;
  }

  push(chunk: Uint8Array): Piece[] {
    const bytes = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.byteLength);
    const pieces = this.#piecesIn(bytes);
    if (this.#pendingBytes <= (this.#start ? 0 : MAX_FRAME_BYTES)) return pieces;
    const part = this.rest();
    this.#start ??= startOf(part);
    // Only its length tells where a binary message ends, and this one's may be corrupt.
    if (this.framing === 'aws') this.framing = 'opaque';
    return [...pieces, { bytes: part, frame: undefined }];
  }

  /** Takes what has come since the last piece, with `more` after it. */
  rest(more: Buffer = Buffer.alloc(0)): Buffer {
    if (this.#pendingBytes === 0) return more;
    const whole = Buffer.concat([...this.#pending, more]);
    [this.#pending, this.#pendingBytes] = [[], 0];
    return whole;
  }

  /** Ends the unfinished frame, with `more` as its last bytes. */
  finish(more?: Buffer): Piece {
    const bytes = this.rest(more);
    const frame = this.#start ?? (bytes.length > MAX_FRAME_BYTES ? startOf(bytes) : bytes);
    this.#start = undefined;
    return { bytes, frame };
  }

  #keep(bytes: Buffer): Piece[] {
    if (bytes.length > 0) this.#pending.push(bytes);
    this.#pendingBytes += bytes.length;
    return [];
  }

  #piecesIn(bytes: Buffer): Piece[] {
    this.framing ??= framingOf(this.#contentType, this.#isUnfamiliar, bytes);
    if (!this.framing) return this.#keep(bytes);
    if (this.framing === 'aws') return this.#messagesIn(bytes);
    if (this.framing === 'sse' || this.framing === 'lines') return this.#framesIn(bytes, FRAME_END[this.framing]);
    return [this.finish(bytes)];
  }

  #framesIn(bytes: Buffer, frameEnd: RegExp): Piece[] {
    const [text, offset] = [this.#tail + bytes.toString('latin1'), this.#tail.length];
    const pieces: Piece[] = [];
    let start = 0;
    for (frameEnd.lastIndex = 0; frameEnd.test(text); start = frameEnd.lastIndex - offset)
      pieces.push(this.finish(bytes.subarray(start, frameEnd.lastIndex - offset)));
    this.#keep(bytes.subarray(start));
    this.#tail = (pieces.length > 0 ? text.slice(start + offset) : text).slice(-3);
    return pieces;
  }

  /** Each message starts with its length. */
  #messagesIn(bytes: Buffer): Piece[] {
    const [head] = this.#pending;
    if (head && head.length >= 4 && this.#pendingBytes + bytes.length < head.readUInt32BE()) return this.#keep(bytes);
    const pieces: Piece[] = [];
    let rest = this.rest(bytes);
    while (rest.length >= 4 && rest.length >= Math.max(LEAST_AWS_MESSAGE_BYTES, rest.readUInt32BE())) {
      const message = rest.subarray(0, Math.max(LEAST_AWS_MESSAGE_BYTES, rest.readUInt32BE()));
      pieces.push({ bytes: message, frame: message });
      rest = rest.subarray(message.length);
    }
    this.#keep(rest);
    return pieces;
  }
}
