import { isAttachment } from '../request-text.ts';
import { withAsciiDigits } from './ascii-digits.ts';
import { decodeEscapes } from './decode-escapes.ts';
import { privateFieldsIn } from './private-fields.ts';
import { extendHash, forEachWord, SYMBOL_RUN } from './words.ts';

/** A request, an answer or credentials, in the form in which a message is compared with them. */
export interface PrivateText {
  /** The hash of each word, in order. */
  words: number[];
  /** The hashes of whole turns that are too short to be recognised as a run of words. */
  shortTurns: Set<number>;
  /** Its numbers without their separators, so that 078-05-1120 is found as 078 05 1120 or as 1120. */
  digits: string;
  /** Its runs of symbols, without their spaces. */
  symbols: string;
}

/** This many words in a row, shared with private text, are an echo however common each of them is. */
export const ECHO_WORDS = 3;

const BETWEEN_TEXTS = -1;
const NUMBER = /\d+(?:[^\da-zA-Z]{1,3}\d+){0,32}/g;
/** Fields that the APIs define. A message that names one quotes nobody. */
const API_KEY_NAME =
  /^(|model|messages|role|content|contents|parts|text|type|input|prompt|system|instructions|stream|stream_options|stop|tools|tool_(choice|calls|call_id|use_id)|function|name|description|arguments|parameters|properties|required|items|(input_|json_)?schema|response_format|image_url|cache_control|metadata|thinking|reasoning(_[a-z_]+)?|temperature|top_?[pkPK]|(max|budget)[a-zA-Z_]*[tT]okens)$/;
const TURN_KEY = /^(|content|text|input|prompt|system|instructions)$/;

export const phraseHash = (words: readonly number[]): number => words.reduce(extendHash, 0);

/** Reads every key, string and number of a JSON value. */
export function readPrivateText(value: unknown): PrivateText {
  const words: number[] = [];
  const shortTurns = new Set<number>();
  const numbers: string[] = [];
  const symbols: string[] = [];
  const bareNumbers: string[] = [];
  const keys = new Set<string>();
  const addWord = (hash: number): void => void words.push(hash);
  const add = (raw: string, isTurn: boolean): void => {
    const text = withAsciiDigits(decodeEscapes(raw).normalize('NFKC'));
    const first = words.length;
    forEachWord(text, addWord);
    if (isTurn && words.length - first < ECHO_WORDS) shortTurns.add(phraseHash(words.slice(first)));
    words.push(BETWEEN_TEXTS);
    numbers.push(text.match(NUMBER)?.join('x') ?? '');
    symbols.push(text.match(SYMBOL_RUN)?.join('x') ?? '');
  };
  for (const [key, field] of privateFieldsIn(value)) {
    keys.add(key);
    if (typeof field !== 'string' && typeof field !== 'number') continue;
    const text = String(field);
    if (typeof field === 'number') bareNumbers.push(text);
    else if (!isAttachment(key, text)) add(text, TURN_KEY.test(key));
  }
  // As one text, since a prompt given as token ids holds very many.
  add(bareNumbers.join(' x '), false);
  for (const key of keys) if (!API_KEY_NAME.test(key)) add(key, false);
  return {
    words,
    shortTurns,
    digits: numbers.join('x').replace(/[^\dx]+/g, ''),
    symbols: symbols.join('x').replaceAll(' ', ''),
  };
}

/** The hashes of the phrases of up to `ECHO_WORDS` words that a text makes out of the given words. */
export function phrasesMadeOf(wanted: ReadonlySet<number>, texts: readonly PrivateText[]): Set<number> {
  const phrases = new Set<number>();
  // Most words of a prompt are not wanted, and a table turns them away faster than the Set does.
  const mayBeWanted = new Uint8Array(0x1000);
  for (const word of wanted) mayBeWanted[word & 0xfff] = 1;
  for (const { words } of texts) {
    for (let start = 0; start < words.length; start++) {
      let phrase = 0;
      for (let at = start; at < start + ECHO_WORDS; at++) {
        const word = words[at] ?? BETWEEN_TEXTS;
        if (!mayBeWanted[word & 0xfff] || !wanted.has(word)) break;
        phrase = extendHash(phrase, word);
        phrases.add(phrase);
      }
    }
  }
  return phrases;
}
