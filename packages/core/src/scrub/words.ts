/** Hashes stay within 30 bits, which V8 keeps in a Set without allocating. A collision only masks a word too many. */
const HASH_MASK = 2 ** 30 - 1;
const FNV_PRIME = 0x01000193;
const ASCII_LOWER_CASE_BIT = 0x20;

export const isHan = (code: number): boolean => code >= 0x4e00 && code <= 0x9fff;

const OTHER_PUNCTUATION = '–—‘’“”«»•、。，：；！？（）「」【】';
/** Outside ASCII, all but common punctuation counts as a letter: an emoji or a symbol can be content too. */
const OTHER_SEPARATORS = new Set([...`\u00a0\u3000${OTHER_PUNCTUATION}`].map((char) => char.charCodeAt(0)));

/** Fewer symbols in a row than this are punctuation in any text. */
export const MIN_SYMBOLS = 3;
const SYMBOL = `[!-/:-@[-\`{-~${OTHER_PUNCTUATION}]`;
/** Characters that belong to no word, also when spaces set them apart. Bounded to keep the regex's stack small. */
export const SYMBOL_RUN = new RegExp(`${SYMBOL}(?: ?${SYMBOL}){${MIN_SYMBOLS - 1},1000}`, 'g');

function isLetterOrDigit(code: number): boolean {
  if (code >= 0x80) return !OTHER_SEPARATORS.has(code);
  const lower = code | ASCII_LOWER_CASE_BIT;
  return (lower >= 0x61 && lower <= 0x7a) || (code >= 0x30 && code <= 0x39);
}

/** Extends a word's hash by a character, or a phrase's hash by a word. */
export const extendHash = (hash: number, next: number): number => (Math.imul(hash + 1, FNV_PRIME) ^ next) & HASH_MASK;

/**
 * Visits each run of letters and digits, and each Chinese character, with a hash that ignores ASCII letter case.
 * It makes no strings, as it reads whole prompts on the app's event loop.
 */
export function forEachWord(text: string, visit: (hash: number, start: number, end: number) => void): void {
  let start = 0;
  let hash = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (!isHan(code) && isLetterOrDigit(code)) {
      hash = extendHash(hash, code | ASCII_LOWER_CASE_BIT);
      continue;
    }
    if (at > start) visit(hash, start, at);
    if (isHan(code)) visit(extendHash(0, code), at, at + 1);
    start = at + 1;
    hash = 0;
  }
  if (text.length > start) visit(hash, start, text.length);
}
