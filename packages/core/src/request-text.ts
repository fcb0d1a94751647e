export const CHARS_PER_TOKEN = 4;
const TOKENS_PER_ATTACHMENT = 1000;
const BASE64_ATTACHMENT = /^(data:[^,]{0,100},)?[A-Za-z0-9+/]{1000}/;

/** Every string in a request's body, with its key. Iterative, as a body can nest deeper than the stack. */
export function* stringsIn(body: unknown): Generator<[key: string, text: string]> {
  const pending: [string, unknown][] = [['', body]];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const [key, value] = entry;
    if (typeof value === 'string') yield [key, value];
    else if (typeof value === 'object' && value !== null)
      for (const child of Object.entries(value)) pending.push(child);
  }
}

export function isAttachment(key: string, text: string): boolean {
  return key !== 'text' && key !== 'content' && key !== 'input' && BASE64_ATTACHMENT.test(text);
}

/** For when the provider gave no count. */
export function estimateInputTokens(body: unknown): number {
  let tokens = 0;
  for (const [key, text] of stringsIn(body))
    tokens += isAttachment(key, text) ? TOKENS_PER_ATTACHMENT : text.length / CHARS_PER_TOKEN;
  return Math.ceil(tokens);
}
