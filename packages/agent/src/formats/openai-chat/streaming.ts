import { asArray, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import { type Splice, type Streaming, withMessages } from '../splice.ts';
import { dataFrame } from '../sse.ts';

function splice(): Splice {
  let first: JsonObject | undefined;
  return {
    sent(chunk) {
      // Azure opens with a chunk that has no id.
      if (!first?.id) first = chunk;
    },
    canJoin: () => true,
    join({ passText }) {
      let hasCalled = false;
      return (chunk) => {
        const choices = asObjects(chunk.choices).flatMap((choice) => {
          const { role: _role, content, ...rest } = asObject(choice.delta);
          const text = passText(asString(content) ?? '');
          // Whatever comes with or after a call may hold its signature.
          hasCalled ||= asArray(rest.tool_calls).length > 0 || Boolean(asObject(rest.function_call).name);
          const delta = { ...(text && { content: text }), ...(hasCalled && rest) };
          return text || hasCalled || choice.finish_reason ? { ...choice, delta } : [];
        });
        return choices.length > 0 || chunk.usage ? [{ ...chunk, id: first?.id, created: first?.created, choices }] : [];
      };
    },
  };
}

export const streaming: Streaming = {
  splice,
  frame: dataFrame,
  withTurns: withMessages,
};
