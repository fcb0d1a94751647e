import { knownProviderNamed, LruCache, providerNameForHost } from '@faultscope/core';
import type { ConfiguredTarget } from '../config/classes.ts';
import { type Quirks, SAMPLING } from '../formats/translation/quirks.ts';
import { isAzure } from './address.ts';
import { CAUTIOUS, TARGET_RULES } from './target-rules.ts';

const known = new LruCache((key): Quirks => {
  const [host = '', name = '', model = ''] = key.split('\n');
  // An app may give a known provider a name of its own, so the address decides first.
  const provider = knownProviderNamed(providerNameForHost(host))?.name ?? name;
  const rules = TARGET_RULES.filter(
    (rule) => (rule.provider?.test(provider) ?? true) && (rule.model?.test(model) ?? true),
  );
  return Object.assign({}, CAUTIOUS, ...rules);
}, 500);

export function quirksOf(provider: string, url: URL | null, model: string): Quirks {
  return known.get(`${url?.host ?? ''}\n${provider}\n${model.toLowerCase()}`);
}

/** The table's rules for a target, with what its entry in `classes` declares and what it has been seen to refuse. */
export function quirksOfTarget(target: ConfiguredTarget, learned: Partial<Quirks>): Quirks {
  const { provider, model, maxOutputTokens, tuning } = target;
  const isAzureOpenAi = isAzure(target) && !/claude/i.test(model);
  const quirks = quirksOf(isAzureOpenAi ? 'azure' : provider.name, URL.parse(provider.baseUrl ?? ''), model);
  const untuned = tuning === false ? [...SAMPLING, 'seed', 'reasoning_effort', 'verbosity', 'thinking'] : [];
  return {
    ...quirks,
    maxOutputTokens: maxOutputTokens ?? quirks.maxOutputTokens,
    // The app knows its model better than the table does.
    ...(tuning && quirks.efforts.length === 0 && { efforts: ['low', 'medium', 'high'] }),
    ...learned,
    refuses: [...quirks.refuses, ...untuned, ...(learned.refuses ?? [])],
  };
}
