import { CHINESE_WORD, isVocabulary } from './vocabulary.ts';
import { forEachWord, isHan } from './words.ts';

export interface Range {
  start: number;
  end: number;
}

export interface Word extends Range {
  text: string;
  hash: number;
  /** The spaces and punctuation between the previous word and this one. */
  gap: string;
  /** `public` is what the span shows anyway: the model's name, or a mark left by `redactMessage`. */
  kind: 'public' | 'vocabulary' | 'number' | 'unknown';
}

export const MARKS = ['[…]', '[redacted]', '[email]'];
/** A count, a size, a version or a duration: 12, 70b, v1, 9m38, 1e. */
const NUMERAL = /^[vos]?\d+(?:[hm]\d+){0,2}(?:ms|[kmg]i?b|[smhdkboxe]|st|nd|rd|th)?$/i;

function positionsOf(message: string, ranges: Iterable<[start: number, length: number]>): Uint8Array {
  const positions = new Uint8Array(message.length);
  for (const [start, length] of ranges) positions.fill(1, start, start + length);
  return positions;
}

function* occurrences(message: string, names: readonly string[]): Generator<[number, number]> {
  for (const name of names.filter(Boolean))
    for (let at = message.indexOf(name); at !== -1; at = message.indexOf(name, at + name.length))
      yield [at, name.length];
}

/** Splits a message into words, and says what each one is on its own. */
export function messageWords(message: string, publicNames: readonly string[]): Word[] {
  const isPublic = positionsOf(message, occurrences(message, [...MARKS, ...publicNames]));
  const isChineseWord = positionsOf(
    message,
    [...message.matchAll(CHINESE_WORD)].map((match): [number, number] => [match.index, match[0].length]),
  );
  const kindOf = (text: string, start: number): Word['kind'] => {
    if (isPublic.subarray(start, start + text.length).every(Boolean)) return 'public';
    if (isHan(text.charCodeAt(0))) return isChineseWord[start] ? 'vocabulary' : 'unknown';
    if (NUMERAL.test(text)) return 'number';
    return isVocabulary(text) ? 'vocabulary' : 'unknown';
  };
  const words: Word[] = [];
  forEachWord(message, (hash, start, end) => {
    const text = message.slice(start, end);
    words.push({
      text,
      hash,
      start,
      end,
      gap: message.slice(words.at(-1)?.end ?? 0, start),
      kind: kindOf(text, start),
    });
  });
  return words;
}

/** Splits words into groups, with a new group at each word that `startsGroup`. */
export function groupWords(words: readonly Word[], startsGroup: (word: Word, previous: Word) => boolean): Word[][] {
  const groups: Word[][] = [];
  for (const [index, word] of words.entries()) {
    const previous = words[index - 1];
    if (!previous || startsGroup(word, previous)) groups.push([word]);
    else groups.at(-1)?.push(word);
  }
  return groups;
}

/** A quotation mark, as opposed to the apostrophe in "model's". */
export const isQuote = (gap: string): boolean => /["`“”‘«»「」]/.test(gap) || (gap.length > 1 && /['’]/.test(gap));
export const endsSentence = (gap: string): boolean => /[.!?]\W*\s|[\n。！？]/.test(gap);

/** The stretches between colons, brackets, quotation marks and the ends of sentences. */
export function clausesOf(words: readonly Word[]): Word[][] {
  return groupWords(words, ({ gap }) => endsSentence(gap) || isQuote(gap) || /:\s|[=()[\]{}<>：（）]/.test(gap));
}
