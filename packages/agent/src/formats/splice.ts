// Finishing a message that one attempt began with the events of another.
import { asArray, type JsonObject } from '@faultscope/core';
import type { EarlierAnswers } from './earlier-answers.ts';

export interface Join {
  /** Gives what the app is to get of each piece of the new answer's text. */
  passText(delta: string): string;
  /** The new answer is stored where the app's next turn will go. */
  isAtHome: boolean;
  earlier: EarlierAnswers;
}

/** Follows the events that the app has had of one message. */
export interface Splice {
  sent(event: JsonObject): void;
  /** False in the middle of a block that nobody can finish, such as signed reasoning. */
  canJoin(): boolean;
  /**
   * Gives what turns each event of a new answer into events of this message. The new answer's opening and its
   * reasoning are left out. Its tool calls keep their ids and signatures, as the provider will check those.
   */
  join(join: Join): (event: JsonObject) => JsonObject[];
}

/** How a format's streams are taken apart and put together. */
export interface Streaming {
  splice(): Splice;
  frame(event: JsonObject): string;
  /** Some of its clients cannot read an SSE comment, so we add none as a keep-alive. */
  hasNoComments?: boolean;
  /** A frame that clients wait for after the finish reason. */
  lastFrame?: string;
  /** The request with two more turns: what the model has `said`, and what it is then `asked`, if anything. */
  withTurns(request: JsonObject, said: string, asked: string | undefined): JsonObject;
}

/** What an event does to a message that is a list of numbered blocks. */
export type BlockEvent =
  | { does: 'text'; index: number; text: string }
  | { does: 'call' | 'other' | 'stop'; index: number }
  | { does: 'finish' | 'nothing' };

export interface BlockFormat {
  read(event: JsonObject): BlockEvent;
  startText(index: number): JsonObject[];
  text(index: number, text: string): JsonObject;
  stop(index: number): JsonObject;
  renumber(event: JsonObject, index: number): JsonObject;
}

export function blockSplice(format: BlockFormat): Splice {
  let count = 0;
  let open: BlockEvent['does'] | undefined;
  return {
    sent(event) {
      const read = format.read(event);
      if (!('index' in read)) return;
      // A text block also takes citations.
      open = read.does === 'stop' ? undefined : read.index < count && open ? open : read.does;
      count = read.index + 1;
    },
    canJoin: () => open === undefined || open === 'text',
    join({ passText }) {
      let [next, inText] = [count, open === 'text'];
      const calls = new Map<number, number>();
      function endText(): JsonObject[] {
        const events = inText ? [format.stop(next - 1)] : [];
        inText = false;
        return events;
      }
      return (event) => {
        const read = format.read(event);
        if (!('index' in read)) return read.does === 'finish' ? [...endText(), event] : [];
        if (read.does === 'text') {
          const text = passText(read.text);
          const start = text && !inText ? format.startText(next++) : [];
          inText ||= text !== '';
          return text ? [...start, format.text(next - 1, text)] : [];
        }
        const before = read.does === 'call' && !calls.has(read.index) ? endText() : undefined;
        if (before) calls.set(read.index, next++);
        const index = calls.get(read.index);
        return index === undefined ? [] : [...(before ?? []), format.renumber(event, index)];
      };
    },
  };
}

/** For a format whose `messages` may each be a role and a text. */
export const withMessages: Streaming['withTurns'] = (request, said, asked) => ({
  ...request,
  messages: [
    ...asArray(request.messages),
    { role: 'assistant', content: said },
    ...(asked ? [{ role: 'user', content: asked }] : []),
  ],
});
