// Two bytes of a body can become an object in memory. So a body's contents are counted before it is decoded.
import protobuf from 'protobufjs';
import { LIMITS, RequestError } from './limits.ts';

type Counted = keyof typeof LIMITS.perRequest;

export class Tally {
  readonly #counts = { resources: 0, scopes: 0, spans: 0, events: 0, attributes: 0, values: 0 };

  add(what: Counted, count = 1): void {
    this.#counts[what] += count;
    if (this.#counts[what] > LIMITS.perRequest[what])
      throw new RequestError(413, `A request may hold at most ${LIMITS.perRequest[what]} ${what}`);
  }
}

/** An OTLP message: what it counts as, and the messages inside it by field number. */
interface Message {
  counts?: Counted;
  fields: Record<number, Message>;
}

const value: Message = { counts: 'values', fields: {} };
const attribute: Message = { counts: 'attributes', fields: { 2: value } };
value.fields = { 5: { fields: { 1: value } }, 6: { fields: { 1: attribute } } };
const span: Message = { counts: 'spans', fields: { 9: attribute, 11: { counts: 'events', fields: { 3: attribute } } } };
const scope: Message = { counts: 'scopes', fields: { 2: span } };
const REQUEST: Message = {
  fields: { 1: { counts: 'resources', fields: { 1: { fields: { 1: attribute } }, 2: scope } } },
};
const LENGTH_DELIMITED = 2;

export function countProtobuf(body: Buffer): void {
  const [reader, tally] = [protobuf.Reader.create(body), new Tally()];
  function walk({ counts, fields }: Message, end: number, depth: number): void {
    if (depth > LIMITS.depth) throw new RequestError(413, `The protobuf nests deeper than ${LIMITS.depth} levels`);
    if (counts) tally.add(counts);
    while (reader.pos < end) {
      const tag = reader.uint32();
      const inner = (tag & 7) === LENGTH_DELIMITED ? fields[tag >>> 3] : undefined;
      if (inner) walk(inner, reader.uint32() + reader.pos, depth + 1);
      else reader.skipType(tag & 7);
    }
  }
  walk(REQUEST, body.length, 0);
}

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** Each value follows a comma or an opening bracket. What it stands for is known only once the text is parsed. */
export function countJson(body: Buffer): void {
  let [depth, values] = [0, 0];
  for (let index = 0, inString = false; index < body.length; index++) {
    const byte = body[index];
    if (inString) {
      if (byte === BACKSLASH) index++;
      else if (byte === QUOTE) inString = false;
    } else if (byte === QUOTE) inString = true;
    else if (byte === COMMA) values++;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      values++;
      if (++depth > LIMITS.depth) throw new RequestError(400, `The JSON nests deeper than ${LIMITS.depth} levels`);
    }
  }
  new Tally().add('values', values);
}
