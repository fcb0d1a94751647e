import { GAP, type UnrecognisedError } from '@faultscope/store';

const LONGEST_QUOTE = 80;
/** What the agent writes for a response that has no message. */
const NO_MESSAGE = /^(HTTP \[…\]|An HTML page|)$/;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** An entry for the agent's `rules` that matches this error. It keeps the present category, for the reader to correct. */
export function suggestRule({ provider, status, message, category }: UnrecognisedError): string {
  // Scrubbing can take punctuation with a word, so the longest run of plain text is the surest to match the original.
  const [longest = ''] = message
    .split(GAP)
    .flatMap((part) => part.split(/[\r\n\u2028\u2029]/))
    .map((part) => part.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, ''))
    .sort((a, b) => b.length - a.length);
  const quote = NO_MESSAGE.test(message) ? '' : longest.slice(0, LONGEST_QUOTE);
  const pattern = quote && `, message: /${literal(quote)}/`;
  return `{ provider: ${JSON.stringify(provider)}, status: ${status}${pattern}, category: "${category}" },`;
}
