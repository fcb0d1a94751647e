import type { ConfiguredTarget, Provider } from '../config/classes.ts';
import { Declined } from '../formats/translation/decline.ts';
import { type Target, targetKey } from '../model/target.ts';
import type { AdaptedRequest, Original } from './adapt-request.ts';
import { otherProviderHeaders, otherProviderUrl, sameProviderUrl } from './address.ts';
import { keyPool, keysOf } from './key-pools.ts';

const MAX_KEY_WAIT_MS = 5000;

async function currentKey({ apiKey = '', name }: Provider): Promise<string> {
  if (typeof apiKey !== 'function') return [apiKey].flat()[0]?.trim() ?? '';
  const late = Promise.withResolvers<void>();
  const timer = setTimeout(late.resolve, MAX_KEY_WAIT_MS);
  const key = await Promise.race([Promise.resolve().then(apiKey), late.promise]).catch(() => undefined);
  clearTimeout(timer);
  if (typeof key !== 'string' || !key)
    throw new Declined('no_credential', `providers.${name}.apiKey failed, or gave no key in time`);
  return key.trim();
}

function fallbackHeaders(requested: Target, target: ConfiguredTarget, downgraded: boolean): Record<string, string> {
  const facts = {
    fallback: 'true',
    'requested-model': `${requested.provider}/${requested.model}`,
    'served-model': `${target.provider.name}/${target.model}`,
    'requested-class': requested.className,
    'served-class': target.className,
    downgraded: String(downgraded),
  };
  return Object.fromEntries(
    Object.entries(facts).flatMap(([name, value]) =>
      value ? [[`x-faultscope-${name}`, encodeURI(value.toWellFormed())]] : [],
    ),
  );
}

/** Gives an adapted request its address and its credential. */
export async function buildTarget(
  original: Original,
  listed: ConfiguredTarget,
  { sameProvider, format, codec, body, adjusted }: AdaptedRequest,
): Promise<Target> {
  const { request } = original;
  const { provider, model, className } = listed;
  const credential = sameProvider ? request.credential : await currentKey(provider);
  const url = sameProvider
    ? sameProviderUrl(request, listed, format === request.format ? undefined : codec.address)
    : otherProviderUrl(request, listed, codec.address);
  const headers = sameProvider ? new Headers(request.headers) : otherProviderHeaders(listed, codec.address, credential);
  // Both describe the original body.
  headers.delete('content-length');
  headers.delete('idempotency-key');

  const text = JSON.stringify(body);
  // A redirect would carry the key to wherever it points. The caller's dispatcher may be tied to its own provider.
  const init: RequestInit = {
    ...(sameProvider && request.init),
    method: 'POST',
    headers,
    body: text,
    redirect: 'manual',
  };
  const secrets = Object.values({ ...provider.headers, ...provider.query });
  const moved = { ...request, format, url, input: url.href, init, headers, text, body, model, credential, secrets };
  const downgraded = listed.rank > (original.listed?.rank ?? listed.rank);
  return {
    provider: provider.name,
    model,
    key: targetKey(provider.name, url, model, credential),
    className,
    downgraded,
    foreign: !sameProvider,
    adjusted,
    request: moved,
    pool: original.policy.byok ? undefined : keyPool(keysOf(provider), moved, provider.name, model),
    limits: original.policy.byok ? undefined : provider.limits,
    responseHeaders: fallbackHeaders(original.target, listed, downgraded),
  };
}
