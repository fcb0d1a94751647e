// AWS's binary framing of a stream. Here an event is what the AWS SDK yields: an object with one key, its type.
import { asObject, asString, type JsonObject, parseJson } from '@faultscope/core';
import { EventStreamCodec } from '@smithy/core/event-streams';

export const EVENT_STREAM_TYPE = 'application/vnd.amazon.eventstream';

const textOf = (bytes: Uint8Array): string => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();
const codec = new EventStreamCodec(textOf, (text) => Buffer.from(text));

/** InvokeModel wraps each of the model's own events in a `chunk`: as base64 on the wire, and as bytes from the SDK. */
export function unwrapChunk(event: JsonObject): JsonObject {
  const { bytes } = asObject(event.chunk);
  const inner = typeof bytes === 'string' ? Buffer.from(bytes, 'base64') : bytes;
  return inner instanceof Uint8Array ? asObject(parseJson(textOf(inner))) : event;
}

/** An exception comes out as `{ error: { type, message } }`. Throws if a checksum is wrong. */
export function decodeMessage(message: Uint8Array): JsonObject {
  const { headers, body } = codec.decode(message);
  const header = (name: string): string | undefined => asString(headers[`:${name}`]?.value);
  const payload = asObject(parseJson(textOf(body)));
  if (header('message-type') === 'event') return unwrapChunk({ [header('event-type') ?? '']: payload });
  const type = header('exception-type') ?? header('error-code') ?? 'unknown';
  return { error: { type, message: payload.message ?? payload.Message ?? header('error-message') } };
}

/** An event as a writer gives it, to be made binary by `encodeEventLines`. */
export const eventLine = (type: string, payload: JsonObject): string => `${type} ${JSON.stringify(payload)}\n`;

export function encodeEventLines(lines: string): Uint8Array {
  const messages = [...lines.matchAll(/(\w+) ([^\n]*)\n/g)].map(([, type = '', payload = '']) => {
    const kind = type.endsWith('Exception') ? 'exception' : 'event';
    return codec.encode({
      headers: {
        [`:${kind}-type`]: { type: 'string', value: type },
        ':content-type': { type: 'string', value: 'application/json' },
        ':message-type': { type: 'string', value: kind },
      },
      body: Buffer.from(payload),
    });
  });
  return Buffer.concat(messages);
}
