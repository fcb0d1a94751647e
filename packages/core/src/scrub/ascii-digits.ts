const IS_DIGIT = /\p{Nd}/u;
const OTHER_DIGIT = /[^\P{Nd}0-9]/gu;
/** The blocks that have such digits. Most prompts use none, and this tells much faster than `OTHER_DIGIT`. */
const MAY_HAVE_DIGITS = /[\u0660-\u1fff\ua600-\uabff\ud800-\udbff\uff10-\uff19]/;
const values = new Map<string, string>();

/** Unicode keeps each script's digits in a row from 0 to 9, and some of those rows adjoin. */
function asciiDigit(digit: string): string {
  const known = values.get(digit);
  if (known) return known;
  const code = digit.codePointAt(0) ?? 0;
  let first = code;
  while (IS_DIGIT.test(String.fromCodePoint(first - 1))) first--;
  const value = String((code - first) % 10);
  values.set(digit, value);
  return value;
}

/** Writes the decimal digits of every script as 0 to 9, as a server that has parsed them does. */
export const withAsciiDigits = (text: string): string =>
  MAY_HAVE_DIGITS.test(text) ? text.replace(OTHER_DIGIT, asciiDigit) : text;
