/** Stands for a part of a message that varies, or that the agent scrubbed. */
export const GAP = '[…]';

const VARYING = /(?:(?:\[…\]|\[redacted\]|[A-Za-z_-]*\d[\w.,-]*(?<![.,]))\s*)+/g;

/** A message without its numbers and ids, so that errors that differ only in those count as one. */
export function messagePattern(message: string): string {
  return message.replace(VARYING, (part) => (/\s$/.test(part) ? `${GAP} ` : GAP));
}
