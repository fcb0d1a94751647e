const LEAST_REPEATS = 10;
const LEAST_REPEATED_CHARS = 1000;
const LONGEST_PHRASE = 2000;

/** Whether a text ends with one phrase, repeated exactly and at length. A table or a list varies, so it does not. */
export function endsInRepetition(text: string): boolean {
  for (let period = 1; period <= LONGEST_PHRASE; period++) {
    const length = Math.max(LEAST_REPEATED_CHARS, period * LEAST_REPEATS);
    if (length > text.length) return false;
    const start = text.length - length;
    let at = text.length - 1;
    while (at - period >= start && text[at] === text[at - period]) at--;
    if (at - period < start) return true;
  }
  return false;
}
