import { knownProviderNamed } from '@faultscope/core';
import type { Pricer, Usage } from '@faultscope/store';
import { calcPrice } from '@pydantic/genai-prices';
import type { ConfigFile } from './config/schema.ts';

type Tokens = Omit<Usage, 'provider' | 'model' | 'attempt_response_model' | 'attempts'>;

/** The mean attempt's tokens. A provider's counts can disagree, so no part is let exceed its whole. */
function meanTokens({ attempts, ...total }: Usage): Tokens {
  const [read, written] = [total.cache_read_tokens / attempts, total.cache_write_tokens / attempts];
  return {
    input_tokens: Math.max(total.input_tokens / attempts, read + written),
    output_tokens: total.output_tokens / attempts,
    cache_read_tokens: read,
    cache_write_tokens: written,
    cache_write_1h_tokens: Math.min(total.cache_write_1h_tokens / attempts, written),
  };
}

function ownPrice(prices: ConfigFile['prices'][string], tokens: Tokens): number {
  const { input, output, cache_read = input, cache_write = input, cache_write_1h = cache_write } = prices;
  const dollars =
    (tokens.input_tokens - tokens.cache_read_tokens - tokens.cache_write_tokens) * input +
    tokens.output_tokens * output +
    tokens.cache_read_tokens * cache_read +
    (tokens.cache_write_tokens - tokens.cache_write_1h_tokens) * cache_write +
    tokens.cache_write_1h_tokens * cache_write_1h;
  return dollars / 1e6;
}

function listPrice(provider: string, model: string, tokens: Tokens): number | undefined {
  // The same model name on somebody's own server has no list price.
  const known = knownProviderNamed(provider);
  try {
    return known && calcPrice({ ...tokens }, model, { providerId: known.catalogId ?? known.name })?.total_price;
  } catch {
    return undefined;
  }
}

/** Prices from the config file, in dollars per million tokens, else today's from the data bundled with the library. */
export function createPricer(overrides: ConfigFile['prices']): Pricer {
  return (usage) => {
    const { provider, model, attempt_response_model: served } = usage;
    const tokens = meanTokens(usage);
    const own = overrides[`${provider}/${model}`] ?? overrides[`${provider}/${served}`];
    // An Azure deployment can have any name, also that of another model.
    const listed = provider === 'azure' ? served || model : model;
    const each = own
      ? ownPrice(own, tokens)
      : (listPrice(provider, listed, tokens) ?? listPrice(provider, served, tokens));
    return each === undefined ? null : each * usage.attempts;
  };
}
