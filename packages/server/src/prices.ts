import { knownProviderNamed } from '@faultscope/core';
import type { Pricer } from '@faultscope/store';
import { calcPrice } from '@pydantic/genai-prices';
import type { ConfigFile } from './config/schema.ts';

/** Prices from the config file, in dollars per million tokens, else today's from the data bundled with the library. */
export function createPricer(overrides: ConfigFile['prices']): Pricer {
  return (provider, model, { attempts, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens }) => {
    const fresh = Math.max(0, input_tokens - cache_read_tokens - cache_write_tokens);
    const own = overrides[`${provider}/${model}`];
    if (own) {
      const { input, output, cache_read = input, cache_write = input } = own;
      return (
        (fresh * input + output_tokens * output + cache_read_tokens * cache_read + cache_write_tokens * cache_write) /
        1e6
      );
    }
    // The same model name on somebody's own server has no list price.
    const known = knownProviderNamed(provider);
    if (!known) return null;
    const [each, read, written] = [fresh / attempts, cache_read_tokens / attempts, cache_write_tokens / attempts];
    const average = {
      input_tokens: each + read + written,
      output_tokens: output_tokens / attempts,
      cache_read_tokens: read,
      cache_write_tokens: written,
    };
    try {
      const price = calcPrice(average, model, { providerId: known.catalogId ?? known.name });
      return price && price.total_price * attempts;
    } catch {
      return null;
    }
  };
}
