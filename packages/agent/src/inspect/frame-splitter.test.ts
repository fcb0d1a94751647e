import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { EVENT_STREAM_TYPE, encodeEventLines, eventLine } from '../formats/event-stream.ts';
import { FrameSplitter, MAX_FRAME_BYTES } from './frame-splitter.ts';

const EVENTS = 'text/event-stream';

function split(type, stream, cuts) {
  const splitter = new FrameSplitter(type);
  const edges = [0, ...cuts.toSorted((a, b) => a - b), stream.length];
  const pieces = edges.slice(1).flatMap((end, index) => splitter.push(stream.subarray(edges[index], end)));
  return { pieces, rest: splitter.rest() };
}

const ending = (end) => ['data: {"text":"héllo 世界"}', ': ping', 'event: done'].map((text) => text + end);

it.each([
  ['events', EVENTS, ending('\n\n')],
  ['events with CRLF', EVENTS, ending('\r\n\r\n')],
  ['events with CR', EVENTS, ending('\r\r')],
  ['events after a byte order mark', EVENTS, ['\uFEFFdata: 1\n\n', 'data: 2\n\n']],
  ['JSON lines', 'application/x-ndjson', ['{"response":"é"}\n', '{"done":true}\r\n']],
  ["AWS's messages", EVENT_STREAM_TYPE, ['a', 'b'].map((text) => encodeEventLines(eventLine('delta', { text })))],
])('gives the same frames of %s, however they arrive', (_name, type, given) => {
  const frames = given.map((frame) => Buffer.from(frame));
  const half = frames[0].subarray(0, 9);
  const stream = Buffer.concat([...frames, half]);
  const property = fc.property(fc.array(fc.nat(stream.length), { maxLength: 40, size: 'max' }), (cuts) => {
    expect(split(type, stream, cuts)).toEqual({ pieces: frames.map((frame) => ({ bytes: frame, frame })), rest: half });
  });
  fc.assert(property, { seed: 29 });
});

describe('a frame that is too long', () => {
  const stream = Buffer.from(`event: image\ndata: ${'x'.repeat(MAX_FRAME_BYTES + 100)}\n\ndata: next\n\n`);

  it.each([
    ['at once', []],
    ['in parts', [100, MAX_FRAME_BYTES + 1, MAX_FRAME_BYTES + 50]],
    ['with its blank line in two chunks', [MAX_FRAME_BYTES + 1, stream.indexOf('\n\n') + 1]],
  ])('is passed on whole and read by its start, when it comes %s', (_name, cuts) => {
    const { pieces } = split(EVENTS, stream, cuts);
    expect(Buffer.concat(pieces.map(({ bytes }) => bytes)).equals(stream)).toBe(true);
    expect(pieces.flatMap(({ frame }) => frame?.toString().replace(/x+/, 'x') ?? [])).toEqual([
      'event: image\ndata: x\n\n',
      'data: next\n\n',
    ]);
    expect(pieces.at(-2).frame.length).toBeLessThan(5000);
  });

  it('is not kept while its end is awaited', () => {
    expect(split(EVENTS, stream.subarray(0, MAX_FRAME_BYTES + 10), [MAX_FRAME_BYTES + 1]).rest).toHaveLength(0);
  });
});

it.each([
  ['application/json', false, 'data: {}', 'sse'],
  [EVENTS, false, '\n {"error":{}}', 'whole'],
  ['text/plain', false, '<html>', 'whole'],
  ['text/plain', true, 'data: Once', 'sse'],
  ['text/plain', true, '[1] Once', 'opaque'],
  ['application/json', true, 'Try again\n\n', 'whole'],
  ['application/json', true, ': ping\n\n', 'sse'],
  ['', true, 'Once upon a time', 'opaque'],
  ['', true, '{"response":"Once"}\n', 'lines'],
  [EVENTS, false, ' \n\n', undefined],
])('takes %j (unfamiliar: %s) that starts with %j for %s', (type, isUnfamiliar, start, framing) => {
  const splitter = new FrameSplitter(type, isUnfamiliar);
  splitter.push(Buffer.from(start));
  expect(splitter.framing).toBe(framing);
});
