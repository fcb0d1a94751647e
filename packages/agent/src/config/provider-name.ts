import { providerNameForHost } from '@faultscope/core';
import type { ProviderOptions } from './options.ts';

const withSlash = (url: URL): string => `${url.origin}${url.pathname.replace(/\/*$/, '/')}`;

/** Names a URL's provider: the configured one with the longest matching `baseUrl`, else by its host. */
export function providerNamer(providers: Record<string, ProviderOptions> = {}): (url: URL) => string {
  const bases = Object.entries(providers)
    .flatMap(([name, { baseUrl }]) => (baseUrl ? [{ name, prefix: withSlash(new URL(baseUrl)) }] : []))
    .sort((a, b) => b.prefix.length - a.prefix.length);
  const names = new WeakMap<URL, string>();
  return (url) => {
    const known = names.get(url);
    if (known) return known;
    const name = bases.find(({ prefix }) => withSlash(url).startsWith(prefix))?.name ?? providerNameForHost(url.host);
    names.set(url, name);
    return name;
  };
}
