import { knownProviderNamed, type LlmFailure, LruCache } from '@faultscope/core';
import { calcPrice } from '@pydantic/genai-prices';

const known = new LruCache((target): number | null => {
  const [provider = '', model = ''] = target.split('\n');
  const providerId = knownProviderNamed(provider) && (knownProviderNamed(provider)?.catalogId ?? provider);
  return calcPrice({}, model, { providerId })?.model.context_window ?? null;
}, 500);

/** From the data bundled with the price library. Nothing is fetched. */
export function knownContextWindow(provider: string, model: string): number | undefined {
  return known.get(`${provider}\n${model}`) ?? undefined;
}

/** The least that a window must hold, given that the request has overflowed one of `window` tokens. */
export function tokensAfterOverflow({ message }: LlmFailure, window: number | undefined): number {
  const numbers = [...message.replace(/(?<=\d),(?=\d{3})/g, '').matchAll(/(?<![\w.-])\d{4,7}(?![\w-])/g)].map(Number);
  // One number alone is the limit that was passed; of several, the largest is the request's size.
  if (numbers.length > 0) return Math.max(...numbers) + (new Set(numbers).size === 1 ? 1 : 0);
  return (window ?? 0) + 1;
}
