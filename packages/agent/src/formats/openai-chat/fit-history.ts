import { hash } from 'node:crypto';
import { asObject, asObjects, type JsonObject } from '@faultscope/core';
import { UNSIGNED } from '../gemini/answer-writer.ts';
import { mapObjects, without } from '../translation/map-objects.ts';
import type { Codec } from '../translation/neutral.ts';

const REASONING_FIELDS = ['reasoning_content', 'reasoning', 'reasoning_details', 'thinking_blocks'];

/** Gemini's OpenAI route carries its signature on the tool call. */
export const signatureOf = (call: JsonObject): unknown =>
  asObject(asObject(call.extra_content).google).thought_signature;

export const withoutReasoning: Codec['withoutReasoning'] = (body, isForeign) =>
  mapObjects(body, 'messages', (message) => {
    const unsigned = mapObjects(message, 'tool_calls', (call) =>
      signatureOf(call) && signatureOf(call) !== UNSIGNED && isForeign(signatureOf(call))
        ? without(call, 'extra_content')
        : call,
    );
    // The rest has no signature by which one provider's could be told from another's.
    if (!isForeign(undefined)) return unsigned;
    const kept = mapObjects(without(unsigned, ...REASONING_FIELDS), 'content', (part) =>
      part.type === 'thinking' ? undefined : part,
    );
    return kept.content !== message.content && asObjects(kept.content).length === 0 ? { ...kept, content: '' } : kept;
  });

/** The same in every turn, so that the provider's prompt cache still matches. */
function nineCharacterId(id: unknown): unknown {
  return typeof id !== 'string' || /^[a-zA-Z\d]{9}$/.test(id) ? id : hash('sha256', id).slice(0, 9);
}

function withField(object: JsonObject, name: string, value: unknown): JsonObject {
  return object[name] === value ? object : { ...object, [name]: value };
}

export const fitHistory: Codec['fitHistory'] = (
  body,
  { quirks: { earlierReasoning, mistralHistory, signedCalls } },
) => {
  if (!earlierReasoning && !mistralHistory && !signedCalls) return body;
  const turnStart = asObjects(body.messages).findLastIndex(({ role }) => role === 'user');
  const needsReasoning = earlierReasoning === 'required' && asObject(body.thinking).type !== 'disabled';
  return mapObjects(body, 'messages', (given, index) => {
    if (given.role === 'tool' && mistralHistory)
      return withField(given, 'tool_call_id', nineCharacterId(given.tool_call_id));
    if (given.role !== 'assistant') return given;
    const message = mapObjects(given, 'tool_calls', (call, position) => {
      if (mistralHistory) return withField(call, 'id', nineCharacterId(call.id));
      const lacksSignature = signedCalls && index > turnStart && position === 0 && !signatureOf(call);
      return lacksSignature ? { ...call, extra_content: { google: { thought_signature: UNSIGNED } } } : call;
    });
    if (earlierReasoning === 'refused') return without(message, 'reasoning_content');
    const lacksReasoning =
      needsReasoning && (body.tools || message.tool_calls) && typeof message.reasoning_content !== 'string';
    return lacksReasoning ? { ...message, reasoning_content: '' } : message;
  });
};
