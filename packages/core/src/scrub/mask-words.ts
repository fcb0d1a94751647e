import { groupWords, type Range, type Word } from './message-words.ts';
import { isHan } from './words.ts';

const MASK = '[…]';
/** This few words between two masks are more likely the rest of an echo than the provider's own. */
const MAX_WORDS_BETWEEN_MASKS = 2;
const QUOTATION = /(?<!\w)b?(["'`]).*?(?:\1(?!\w)|$)|“.*?(?:”|$)/gs;
/** Symbols at the edge of a masked word, as in a password. Stars alone are the provider's own mask. */
const EDGE_BEFORE = /[!#$%&*+?@^|~]{2,}$/;
const EDGE_AFTER = /^[!#$%&*+?@^|~]{2,}/;

/** A stretch without spaces is one thing, such as a key, an id or base64. A link keeps the part before its first mask. */
function restOfTokens(words: readonly Word[], masked: ReadonlySet<Word>): Word[] {
  const isChinese = ({ text }: Word): boolean => isHan(text.charCodeAt(0));
  const tokens = groupWords(words, (word, previous) => /\s/.test(word.gap) || isChinese(word) || isChinese(previous));
  return tokens.flatMap((token) => {
    const first = token.findIndex((word) => masked.has(word));
    if (first === -1) return [];
    return token[1]?.gap === '://' ? token.slice(first) : token;
  });
}

function restOfQuotations(message: string, words: readonly Word[], masked: ReadonlySet<Word>): Word[] {
  return [...message.matchAll(QUOTATION)]
    .map(({ 0: quotation, index }) => words.filter(({ start }) => start >= index && start < index + quotation.length))
    .filter((quoted) => quoted.some((word) => masked.has(word)))
    .flat();
}

const stretchesOf = (words: readonly Word[], masked: ReadonlySet<Word>): Word[][] =>
  groupWords(words, (word, previous) => masked.has(word) !== masked.has(previous));

function betweenMasks(words: readonly Word[], masked: ReadonlySet<Word>): Word[] {
  return stretchesOf(words, masked)
    .slice(1, -1)
    .filter((stretch) => stretch.length <= MAX_WORDS_BETWEEN_MASKS)
    .flat();
}

function withEdges(message: string, { start, end }: Range): Range {
  const lengthOf = (edge = ''): number => (/[^*]/.test(edge) ? edge.length : 0);
  return {
    start: start - lengthOf(EDGE_BEFORE.exec(message.slice(0, start))?.[0]),
    end: end + lengthOf(EDGE_AFTER.exec(message.slice(end))?.[0]),
  };
}

function replaceRanges(message: string, ranges: readonly Range[]): string {
  let result = '';
  let copiedTo = 0;
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const kept = message.slice(copiedTo, start);
    if (result === '' || kept.trim() !== '') result += kept + MASK;
    copiedTo = Math.max(copiedTo, end);
  }
  return result + message.slice(copiedTo);
}

/** Masks the suspect words, with whatever they are a part of, and the given runs of symbols. */
export function maskWords(
  message: string,
  words: readonly Word[],
  suspects: readonly Word[],
  symbols: readonly Range[],
): string {
  const masked = new Set<Word>();
  const mask = (more: readonly Word[]): void => {
    for (const word of more) if (word.kind !== 'public') masked.add(word);
  };
  mask(suspects);
  mask(restOfTokens(words, masked));
  mask(restOfQuotations(message, words, masked));
  mask(betweenMasks(words, masked));

  const ranges = stretchesOf(words, masked).flatMap((stretch) => {
    const [first] = stretch;
    if (!first || !masked.has(first)) return [];
    return withEdges(message, { start: first.start, end: (stretch.at(-1) ?? first).end });
  });
  return replaceRanges(message, [...ranges, ...symbols]);
}
