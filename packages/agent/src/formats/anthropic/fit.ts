import { asNumber, asObject, asObjects, type JsonObject } from '@faultscope/core';
import { CONTINUE, toolInstruction } from '../translation/conversation.ts';
import { isForeignMark } from '../translation/foreign-marks.ts';
import { mapObjects, without } from '../translation/map-objects.ts';
import { isMinted } from '../translation/mint-id.ts';
import type { Codec } from '../translation/neutral.ts';
import { SAMPLING } from '../translation/quirks.ts';
import { type SettingPaths, Settings } from '../translation/settings.ts';

export const settings: SettingPaths = {
  temperature: ['temperature'],
  top_p: ['top_p'],
  top_k: ['top_k'],
  reasoning_effort: ['output_config.effort'],
  thinking: ['thinking'],
  max_tokens: ['max_tokens'],
};

const LEAST_THINKING_BUDGET = 1024;

const isThinking = (block: JsonObject | undefined): boolean =>
  block?.type === 'thinking' || block?.type === 'redacted_thinking';
const thinkingType = (body: JsonObject): unknown => asObject(body.thinking).type;

export const withoutReasoning: Codec['withoutReasoning'] = (body, isForeign) =>
  mapObjects(body, 'messages', (message) => {
    const kept = mapObjects(message, 'content', (block) =>
      isThinking(block) && isForeign(block.signature ?? block.data) ? undefined : block,
    );
    return kept !== message && asObjects(kept.content).length === 0 ? undefined : kept;
  });

/** The assistant's messages since the user last spoke: one turn, however many tool results it holds. */
function presentTurn(body: JsonObject): JsonObject[] {
  const messages = asObjects(body.messages);
  const spoke = ({ role, content }: JsonObject): boolean =>
    role === 'user' && !asObjects(content).some((block) => block.type === 'tool_result');
  return messages.slice(messages.findLastIndex(spoke) + 1).filter(({ role }) => role === 'assistant');
}

/** Manual thinking wants a tool turn to open with Claude's own signed block, so it is off for the rest of any other. */
export const fitHistory: Codec['fitHistory'] = (body, { quirks, note }) => {
  if (thinkingType(body) !== 'enabled') return body;
  const turn = presentTurn(body).map((message) => asObjects(message.content));
  const calls = turn.flat().filter((block) => block.type === 'tool_use');
  // Other hosts of this format may not mind a turn without thinking, so only Claude's is judged by that alone.
  const lacksThinking = calls.length > 0 && !isThinking(turn[0]?.[0]) && quirks.thinking.includes('enabled');
  if (!lacksThinking && !calls.some(({ id }) => isMinted(String(id)) || isForeignMark(id))) return body;
  note('thinking');
  return withoutReasoning(without(body, 'thinking'), () => true);
};

function withSystem(body: JsonObject, text: string): JsonObject {
  const { system } = body;
  if (Array.isArray(system)) return { ...body, system: [...system, { type: 'text', text }] };
  return { ...body, system: system ? `${system}\n\n${text}` : text };
}

export const fitRequest: Codec['fitRequest'] = (given, { quirks, note }) => {
  const tuning = new Settings(given, settings, note);
  const { type: choice, name, ...otherChoice } = asObject(given.tool_choice);
  const isForced = choice === 'any' || choice === 'tool';
  const isPrefilled = asObjects(given.messages).at(-1)?.role === 'assistant';
  const thinking = thinkingType(given);
  if (thinking && !quirks.thinking.includes(String(thinking)))
    tuning.change(
      'thinking',
      thinking === 'enabled' && quirks.thinking.includes('adaptive') ? { type: 'adaptive' } : undefined,
    );
  const budget = asNumber(asObject(tuning.get('thinking')).budget_tokens);
  if (
    budget !== undefined &&
    (isForced || budget < LEAST_THINKING_BUDGET || budget >= Number(tuning.get('max_tokens')))
  )
    tuning.change('thinking', undefined);
  // In this format the range ends at 1, and the two settings are refused together.
  tuning.fit({ ...quirks, maxTemperature: 1, oneSampler: true });
  // Claude takes no sampling settings while it thinks.
  if (/^(enabled|adaptive)$/.test(String(thinkingType(tuning.body))))
    for (const name of SAMPLING) tuning.change(name, undefined);

  let { body } = tuning;
  // Its edits of thinking blocks are refused once thinking is off.
  if (thinking && !body.thinking) body = without(body, 'context_management');
  if (isForced && quirks.forcedTool === 'refused') {
    note('tool_choice');
    body = withSystem({ ...body, tool_choice: { ...otherChoice, type: 'auto' } }, toolInstruction(name));
  }
  if (!isPrefilled || quirks.takesPrefill) return body;
  note('prefill');
  return { ...body, messages: [...asObjects(body.messages), { role: 'user', content: CONTINUE }] };
};
