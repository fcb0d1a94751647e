import { asNumber, asObject, asString, type JsonObject } from '@faultscope/core';
import { type BlockEvent, blockSplice, type Splice, type Streaming, withMessages } from '../splice.ts';
import { namedFrame } from '../sse.ts';

function read(event: JsonObject): BlockEvent {
  const index = asNumber(event.index);
  if (index === undefined)
    return { does: event.type === 'message_delta' || event.type === 'message_stop' ? 'finish' : 'nothing' };
  const { type, text } = asObject(event.delta ?? event.content_block);
  if (type === 'text' || type === 'text_delta') return { does: 'text', index, text: asString(text) ?? '' };
  return { does: event.type === 'content_block_stop' ? 'stop' : type === 'tool_use' ? 'call' : 'other', index };
}

function splice(): Splice {
  const blocks = blockSplice({
    read,
    startText: (index) => [{ type: 'content_block_start', index, content_block: { type: 'text', text: '' } }],
    text: (index, text) => ({ type: 'content_block_delta', index, delta: { type: 'text_delta', text } }),
    stop: (index) => ({ type: 'content_block_stop', index }),
    renumber: (event, index) => ({ ...event, index }),
  });
  return {
    sent: blocks.sent,
    canJoin: blocks.canJoin,
    join(join) {
      const rewrite = blocks.join(join);
      let usage: JsonObject = {};
      // The input is counted in the opening, which the app does not get again.
      return (event) => {
        if (event.type === 'message_start') usage = asObject(asObject(event.message).usage);
        return rewrite(
          event.type === 'message_delta' ? { ...event, usage: { ...usage, ...asObject(event.usage) } } : event,
        );
      };
    },
  };
}

export const streaming: Streaming = {
  splice,
  frame: namedFrame,
  lastFrame: namedFrame({ type: 'message_stop' }),
  withTurns: withMessages,
};
