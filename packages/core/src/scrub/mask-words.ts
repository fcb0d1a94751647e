import { groupWords, type Word } from './message-words.ts';
import { isHan } from './words.ts';

const MASK = '[…]';
/** This few words between two masks are more likely the rest of an echo than the provider's own. */
const MAX_WORDS_BETWEEN_MASKS = 2;
const QUOTATION = /(?<!\w)b?(["'`]).*?(?:\1(?!\w)|$)|“.*?(?:”|$)/gs;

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

/** Masks the suspect words, and with them whatever they are a part of. */
export function maskWords(message: string, words: readonly Word[], suspects: readonly Word[]): string {
  const masked = new Set<Word>();
  const mask = (more: readonly Word[]): void => {
    for (const word of more) if (word.kind !== 'public') masked.add(word);
  };
  mask(suspects);
  mask(restOfTokens(words, masked));
  mask(restOfQuotations(message, words, masked));
  mask(betweenMasks(words, masked));

  let result = '';
  let copiedTo = 0;
  for (const stretch of stretchesOf(words, masked)) {
    const [first] = stretch;
    if (!first || !masked.has(first)) continue;
    result += message.slice(copiedTo, first.start) + MASK;
    copiedTo = (stretch.at(-1) ?? first).end;
  }
  return result + message.slice(copiedTo);
}
