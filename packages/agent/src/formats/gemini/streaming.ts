import { asObject, asObjects, type JsonObject } from '@faultscope/core';
import type { Splice, Streaming } from '../splice.ts';
import { dataFrame } from '../sse.ts';

function splice(): Splice {
  let responseId: unknown;
  return {
    sent(chunk) {
      responseId ??= chunk.responseId;
    },
    canJoin: () => true,
    join:
      ({ passText }) =>
      (chunk) => {
        const [candidate = {}] = asObjects(chunk.candidates);
        const parts = asObjects(asObject(candidate.content).parts).flatMap((part) => {
          if (typeof part.text !== 'string') return part;
          const text = part.thought ? '' : passText(part.text);
          return text || (part.thoughtSignature && !part.thought) ? { ...part, text } : [];
        });
        if (parts.length === 0 && !candidate.finishReason && chunk.candidates) return [];
        const content = { role: 'model', parts: parts.length > 0 ? parts : [{ text: '' }] };
        return [
          { ...chunk, responseId, ...(Boolean(chunk.candidates) && { candidates: [{ ...candidate, content }] }) },
        ];
      },
  };
}

const turn = (role: string, text: string): JsonObject => ({ role, parts: [{ text }] });

export const streaming: Streaming = {
  splice,
  frame: dataFrame,
  // `@google/generative-ai`, which LangChain uses, reads nothing after a line that is not data.
  hasNoComments: true,
  withTurns: (request, said, asked) => ({
    ...request,
    contents: [request.contents, turn('model', said), asked ? turn('user', asked) : []].flat(),
  }),
};
