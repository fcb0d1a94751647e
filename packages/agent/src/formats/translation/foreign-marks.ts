// Two providers of one format sign their reasoning with different keys. After a fallback between them, the app sends
// the other's signatures home with its next turn, and only this process knows which those are.

const MAX_REMEMBERED = 20_000;
/** A signature can be kilobytes long, and its end tells it apart. */
const TAIL_CHARS = 48;

const marks = new Set<string>();

/** Notes a signature or a tool call's id that a fallback provider gave. */
export function rememberForeignMark(mark: string): void {
  // A copy, or the slice would keep its whole chunk in memory.
  marks.add(Buffer.from(mark.slice(-TAIL_CHARS)).toString());
  if (marks.size > MAX_REMEMBERED) marks.delete(marks.values().next().value ?? '');
}

export function isForeignMark(mark: unknown): boolean {
  return marks.size > 0 && typeof mark === 'string' && marks.has(mark.slice(-TAIL_CHARS));
}
