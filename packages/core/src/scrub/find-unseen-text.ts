import type { IsShared } from './find-echoes.ts';
import { clausesOf, type Word } from './message-words.ts';

/** What a server writes before it quotes the model. */
const OUTPUT_LABEL =
  /\b(?:output|generated|reply|said|wrote|so far|(?:model|partial|raw|generated|assistant)[ _](?:text|response|content|message|completion))(?: was| is)?["']?\s*[:=]|["'](?:response|completion)["']:/i;
/** What a server writes before either the model's output or the cause of a fault. */
const AMBIGUOUS_LABEL = /\b(?:answer|completion|generation|generating|response)\s*[:=]/i;
/** How a model opens a reply, and no server an error. */
const MODEL_VOICE = /(?=\b(?:I[ '’]|Sure[,!]|Here(?: is| are|['’]s) ))/;
const PROSE_WORD = /^(\p{L}{2,}|\p{sc=Han})$/u;

function endOf(label: RegExp, message: string): number {
  const match = label.exec(message);
  return match ? match.index + match[0].length : message.length;
}

/**
 * Text that the call never saw, such as output inside a 500. Its common words have nothing to be compared with,
 * and nothing marks where it ends, so the rest of the message goes with it.
 */
export function findUnseenText(message: string, words: readonly Word[], isShared: IsShared): Word[] {
  const isStrange = (word: Word): boolean => word.kind === 'unknown' && PROSE_WORD.test(word.text) && !isShared([word]);
  const from = (position: number): Word[] => words.filter(({ start }) => start >= position);
  const afterAmbiguous = from(endOf(AMBIGUOUS_LABEL, message));
  const offTopic = clausesOf(words).find((clause) => clause.filter(isStrange).length >= Math.max(2, clause.length / 4));
  return [
    ...from(endOf(OUTPUT_LABEL, message)),
    ...from(endOf(MODEL_VOICE, message)),
    ...(afterAmbiguous.some(isStrange) ? afterAmbiguous : []),
    ...from(offTopic?.[0]?.start ?? message.length),
  ];
}
