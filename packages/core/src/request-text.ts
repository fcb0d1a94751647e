import { isObject } from './json.ts';

export const CHARS_PER_TOKEN = 4;
const TOKENS_PER_ATTACHMENT = 1000;
const BASE64_ATTACHMENT = /^(data:[^,]{0,100},)?[A-Za-z0-9+/]{1000}/;

/** Every value in a body, with its key ('' in a list). Iterative, as a body can nest deeper than the stack. */
export function* fieldsIn(body: unknown): Generator<[key: string, value: unknown]> {
  const pending: [string, unknown][] = [['', body]];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    yield entry;
    const [, value] = entry;
    if (Array.isArray(value)) for (const item of value) pending.push(['', item]);
    else if (isObject(value)) for (const child of Object.entries(value)) pending.push(child);
  }
}

export function isAttachment(key: string, text: string): boolean {
  return key !== 'text' && key !== 'content' && key !== 'input' && BASE64_ATTACHMENT.test(text);
}

/** For when the provider gave no count. */
export function estimateInputTokens(body: unknown): number {
  let tokens = 0;
  for (const [key, value] of fieldsIn(body))
    if (typeof value === 'string')
      tokens += isAttachment(key, value) ? TOKENS_PER_ATTACHMENT : value.length / CHARS_PER_TOKEN;
  return Math.ceil(tokens);
}
