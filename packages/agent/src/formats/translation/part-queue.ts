import { isObject, parseJson } from '@faultscope/core';
import type { ToolCall } from '../answer.ts';
import { mintId } from './mint-id.ts';
import type { AnswerWriter, ToolUse } from './neutral.ts';

interface QueuedPart {
  /** Absent for text. */
  tool?: { id: string; call: ToolCall };
  unsent: string;
  state: 'waiting' | 'open' | 'closed';
}

/** A call with no arguments at all counts as one with `{}`. */
export const hasSoundArguments = (call: { arguments: string }): boolean =>
  isObject(parseJson(call.arguments.trim() || '{}'));

const isBlank = (call: ToolCall): boolean => call.arguments.trim() === '';

function toolUse(id: string, call: ToolCall): ToolUse {
  return { type: 'call', id, name: call.name, arguments: call.arguments };
}

/**
 * An answer's text and tool calls, written one at a time in the order that they began. Client SDKs take the start of
 * a part as the end of the one before, so a call that the target interleaves with another waits for its turn.
 */
export class PartQueue {
  readonly #parts: QueuedPart[] = [];
  readonly #byCall = new Map<ToolCall, QueuedPart>();
  #position = 0;

  get calls(): ToolUse[] {
    return this.#parts.flatMap(({ tool }) => (tool ? [toolUse(tool.id, tool.call)] : []));
  }

  addText(delta: string): void {
    if (delta === '') return;
    const last = this.#parts.at(-1);
    if (last && !last.tool) last.unsent += delta;
    else this.#parts.push({ unsent: delta, state: 'waiting' });
  }

  /** False if the caller already has the call as finished. */
  addArguments(call: ToolCall, delta: string): boolean {
    const part = this.#byCall.get(call) ?? this.#addCall(call);
    if (part.state === 'closed') return delta.trim() === '';
    part.unsent += delta;
    return true;
  }

  /** False if the caller has already begun to receive the earlier arguments. */
  replaceArguments(call: ToolCall): boolean {
    const part = this.#byCall.get(call);
    if (part?.state !== 'waiting') return false;
    part.unsent = call.arguments;
    return true;
  }

  /** The frames for what can go out now. With `ending`, nothing more will arrive and every part is closed. */
  write(writer: AnswerWriter, ending?: 'finished' | 'cut_short'): string {
    let frames = '';
    for (let part = this.#parts[this.#position]; part; part = this.#parts[++this.#position]) {
      const { tool } = part;
      const isLast = part === this.#parts.at(-1);
      if (tool && !tool.call.name && !ending) break;
      if (tool && part.state === 'waiting') frames += writer.startCall(toolUse(tool.id, tool.call));
      part.state = 'open';
      if (part.unsent) frames += tool ? writer.callArguments(part.unsent) : writer.text(part.unsent);
      part.unsent = '';
      if (!ending && !(tool ? isComplete(tool.call, isLast) : !isLast)) break;
      frames += tool
        ? endCall(writer, toolUse(tool.id, tool.call), isLast && ending === 'cut_short')
        : writer.endText();
      part.state = 'closed';
    }
    return frames;
  }

  #addCall(call: ToolCall): QueuedPart {
    const part: QueuedPart = { tool: { id: mintId('call'), call }, unsent: '', state: 'waiting' };
    this.#parts.push(part);
    this.#byCall.set(call, part);
    return part;
  }
}

function isComplete(call: ToolCall, isLast: boolean): boolean {
  if (isLast && !call.ended) return false;
  // Blank arguments may be yet to come, or cut off by the token limit.
  if (isBlank(call)) return Boolean(call.ended) && !isLast;
  return call.arguments.trimEnd().endsWith('}') && hasSoundArguments(call);
}

function endCall(writer: AnswerWriter, call: ToolUse, cutShort: boolean): string {
  if (!isBlank(call)) return writer.endCall(call, hasSoundArguments(call));
  if (cutShort) return writer.endCall(call, false);
  return writer.callArguments('{}') + writer.endCall({ ...call, arguments: `${call.arguments}{}` }, true);
}
