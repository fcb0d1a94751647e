import { asNumber, asObject, asObjects, asString, type JsonObject } from '@faultscope/core';
import type { Join, Splice, Streaming } from '../splice.ts';
import { namedFrame } from '../sse.ts';
import { mintId } from '../translation/mint-id.ts';
import { rememberResponse } from './foreign-ids.ts';

/** The events of a message after its start, in their order. Text comes between the first two. */
const STAGES = ['content_part.added', 'output_text.done', 'content_part.done', 'output_item.done'].map(
  (name) => `response.${name}`,
);

/** A response as far as its events have gone. */
interface Progress {
  id: unknown;
  sequence: number;
  output: JsonObject[];
  /** `stages` counts the item's events of those above. */
  open?: { item: JsonObject; text: string; stages: number };
}

function advance(progress: Progress, event: JsonObject): void {
  const { open } = progress;
  progress.sequence = (asNumber(event.sequence_number) ?? progress.sequence) + 1;
  progress.id ??= asObject(event.response).id;
  if (event.type === 'response.output_item.added') progress.open = { item: asObject(event.item), text: '', stages: 0 };
  else if (event.type === 'response.output_item.done') {
    progress.output.push(asObject(event.item));
    progress.open = undefined;
  } else if (open && event.type === 'response.output_text.delta') open.text += asString(event.delta) ?? '';
  else if (open && STAGES.includes(`${event.type}`)) open.stages++;
}

function joiner(sent: Progress, { passText, isAtHome, earlier }: Join): ReturnType<Splice['join']> {
  const progress: Progress = { ...sent, output: [...sent.output], open: sent.open && { ...sent.open } };
  /** By their places in the new answer. A call's own id would call for the reasoning that is left out. */
  const calls = new Map<unknown, { id: string; index: number }>();
  let nextIndex = progress.output.length + (progress.open ? 1 : 0);
  let events: JsonObject[] = [];
  function emit(event: JsonObject): void {
    const numbered = { ...event, sequence_number: progress.sequence };
    events.push(numbered);
    advance(progress, numbered);
  }
  const inText = (): JsonObject => ({ item_id: progress.open?.item.id, output_index: nextIndex - 1, content_index: 0 });

  /** Emits the open message's events until it has had that many. */
  function reachStage(stages: number): void {
    for (let { open } = progress; open?.item.type === 'message' && open.stages < stages; { open } = progress) {
      const { text } = open;
      const part = { type: 'output_text', text, annotations: [], logprobs: [] };
      const item = { ...open.item, status: 'completed', content: [part] };
      const fields = [{ part }, { text, logprobs: [] }, { part }, { item }][open.stages];
      emit({ type: STAGES[open.stages], ...inText(), ...fields });
    }
  }

  function addText(delta: string): void {
    if (progress.open?.item.type !== 'message' || progress.open.stages > 1) {
      reachStage(STAGES.length);
      const item = { type: 'message', id: mintId('msg'), role: 'assistant', status: 'in_progress', content: [] };
      emit({ type: 'response.output_item.added', output_index: nextIndex++, item });
    }
    reachStage(1);
    emit({ type: 'response.output_text.delta', ...inText(), delta, logprobs: [] });
  }

  function addToCall(event: JsonObject): void {
    const { output_index: place, item } = event;
    if (!calls.has(place)) reachStage(STAGES.length);
    const { id, index } = calls.get(place) ?? { id: mintId('fc'), index: nextIndex++ };
    calls.set(place, { id, index });
    emit({ ...event, output_index: index, ...(item ? { item: { ...asObject(item), id } } : { item_id: id }) });
  }

  function finish(event: JsonObject, whole: JsonObject): void {
    // Some compatible servers give a call only here.
    for (const [place, item] of asObjects(whole.output).entries())
      if (item.type === 'function_call' && !calls.has(place))
        for (const step of ['added', 'done'])
          addToCall({ type: `response.output_item.${step}`, output_index: place, item });
    reachStage(STAGES.length);
    const response = { ...whole, id: progress.id, output: progress.output };
    // The cut answer may never have been stored, so the next turn is to name the new one, or to hold these items in full.
    if (isAtHome) earlier.rememberItem(`${progress.id}`, { json: '', foreign: true, storedAs: asString(whole.id) });
    rememberResponse(response, earlier, true);
    emit({ ...event, response });
  }

  return (event) => {
    events = [];
    const type = `${event.type}`;
    const text = type === 'response.output_text.delta' ? passText(asString(event.delta) ?? '') : '';
    if (text) addText(text);
    else if (asObject(event.item).type === 'function_call' || type.startsWith('response.function_call'))
      addToCall(event);
    else if (type === 'response.completed' || type === 'response.incomplete') finish(event, asObject(event.response));
    return events;
  };
}

function splice(): Splice {
  const sent: Progress = { id: undefined, sequence: 0, output: [] };
  return {
    sent: (event) => advance(sent, event),
    canJoin: () => !sent.open || (sent.open.item.type === 'message' && sent.open.stages < STAGES.length),
    join: (join) => joiner(sent, join),
  };
}

export const streaming: Streaming = {
  splice,
  frame: namedFrame,
  withTurns: (request, said, asked) => ({
    ...request,
    input: [
      typeof request.input === 'string' ? { role: 'user', content: request.input } : (request.input ?? []),
      { role: 'assistant', content: said },
      asked ? { role: 'user', content: asked } : [],
    ].flat(),
  }),
};
