import { asObject, asString } from '../json.ts';
import { cutMessage, redactMessage, stripEchoes } from '../redact.ts';
import { decodeEscapes } from './decode-escapes.ts';
import { compareWith, findEchoes } from './find-echoes.ts';
import { findPrivateNumbers } from './find-private-numbers.ts';
import { findPrivateSymbols } from './find-private-symbols.ts';
import { findUnseenText } from './find-unseen-text.ts';
import { maskWords } from './mask-words.ts';
import { messageWords, type Word } from './message-words.ts';
import { type PrivateText, readPrivateText } from './private-text.ts';

export interface ScrubbedCall {
  /** The parsed request. It is read once for all of a call's attempts, so it must not change between them. */
  body: unknown;
  answer: string;
  secrets: readonly string[];
  /** Names that the span shows anyway, such as the target's model and host. The body's `model` is always one. */
  publicNames?: readonly string[];
}

const MIN_SECRET_CHARS = 4;

const readBodies = new WeakMap<object, PrivateText>();

function readBody(body: unknown): PrivateText {
  if (typeof body !== 'object' || body === null) return readPrivateText(body);
  const text = readBodies.get(body) ?? readPrivateText('model' in body ? { ...body, model: undefined } : body);
  readBodies.set(body, text);
  return text;
}

function withoutSecrets(message: string, secrets: readonly string[]): string {
  return secrets.reduce((text, secret) => text.replaceAll(secret, '[redacted]'), message);
}

/** Providers name a key by its first or last characters, which can happen to form a word. */
function findEndsOfSecrets(words: readonly Word[], secrets: readonly string[]): Word[] {
  return words.filter(
    ({ text }) =>
      text.length >= MIN_SECRET_CHARS && secrets.some((secret) => secret.startsWith(text) || secret.endsWith(text)),
  );
}

/**
 * A provider's message, fit to leave the process. Only the words of a fixed vocabulary and plain quantities are kept,
 * and those only where they do not repeat the request or the answer. So no encoding has to be recognised to be masked.
 */
export function scrubMessage(message: string, call: ScrubbedCall): string {
  const secrets = call.secrets.filter((secret) => secret.length >= MIN_SECRET_CHARS);
  // Secrets go before decoding, which would alter one that holds a `%`, and again after, in case they were escaped.
  const stripped = withoutSecrets(stripEchoes(message), secrets);
  const text = redactMessage(withoutSecrets(decodeEscapes(stripped), secrets));

  const words = messageWords(text, [asString(asObject(call.body).model) ?? '', ...(call.publicNames ?? [])]);
  const privateTexts = [readBody(call.body), readPrivateText([call.answer, ...secrets])];
  const isShared = compareWith(privateTexts, words);
  const suspects = [
    ...words.filter(({ kind }) => kind === 'unknown'),
    ...findEchoes(words, privateTexts, isShared),
    ...findPrivateNumbers(words, privateTexts, isShared),
    ...findEndsOfSecrets(words, secrets),
    ...findUnseenText(text, words, isShared),
  ];
  return cutMessage(maskWords(text, words, suspects, findPrivateSymbols(text, privateTexts)));
}
