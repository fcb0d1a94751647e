import { MAX_MESSAGE_LENGTH, redactMessage, stripEchoes } from './redact.ts';
import { isAttachment, stringsIn } from './request-text.ts';

/** Fields that hold the API's own vocabulary. A message that names one of their values quotes nobody. */
const VOCABULARY_KEYS = new Set(['model', 'role', 'type', 'tool_choice', 'reasoning_effort', 'effort']);
/** A run this long that also stands in the prompt is taken for an echo. */
const ECHO_CHARS = 16;
const MIN_SECRET_CHARS = 4;
const MAX_SEARCHED_CHARS = 256 * 1024;

function privateTexts(body: unknown, answer: string): string[] {
  const texts = [answer];
  for (const [key, text] of stringsIn(body))
    if (!VOCABULARY_KEYS.has(key) && !isAttachment(key, text)) texts.push(text);
  return texts.filter(Boolean);
}

/** A server that quotes a request as JSON escapes it, and the echo would no longer match. */
function unescaped(message: string): string {
  return message.replace(/\\(?:u[\da-fA-F]{4}|[nrt"\\/])/g, (sequence) => JSON.parse(`"${sequence}"`));
}

function hideEchoes(message: string, texts: readonly string[]): string {
  const joined = texts.join('\0');
  // Past the limit, both ends are searched: providers quote the start of a prompt or its last turn.
  const haystack =
    joined.length > MAX_SEARCHED_CHARS
      ? joined.slice(0, MAX_SEARCHED_CHARS / 2) + joined.slice(-MAX_SEARCHED_CHARS / 2)
      : joined;
  const hidden = new Uint8Array(message.length);
  for (let start = 0; start + ECHO_CHARS <= message.length; start++) {
    if (haystack.includes(message.slice(start, start + ECHO_CHARS))) hidden.fill(1, start, start + ECHO_CHARS);
  }
  for (const { 0: quoted, index } of message.matchAll(/(?<=(["'`]))[^"'`]{3,}(?=\1)/g)) {
    if (joined.includes(quoted)) hidden.fill(1, index, index + quoted.length);
  }
  for (const text of texts) {
    const at = text.length >= ECHO_CHARS / 2 && text.length < ECHO_CHARS ? message.indexOf(text) : -1;
    if (at !== -1) hidden.fill(1, at, at + text.length);
  }
  return message.replace(/[\s\S]/g, (char, index: number) => (hidden[index] ? (hidden[index - 1] ? '' : '[…]') : char));
}

/** A provider's message without this call's credentials or anything that it repeats from the request or the answer. */
export function scrubMessage(
  message: string,
  call: { body: unknown; answer: string; secrets: readonly string[] },
): string {
  const secrets = call.secrets.filter((secret) => secret.length >= MIN_SECRET_CHARS);
  const withoutSecrets = secrets.reduce(
    (text, secret) => text.replaceAll(secret, '[redacted]'),
    unescaped(stripEchoes(message)),
  );
  return redactMessage(
    hideEchoes(withoutSecrets.slice(0, MAX_MESSAGE_LENGTH * 2), privateTexts(call.body, call.answer)),
  );
}
