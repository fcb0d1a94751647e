import { providerNameForHost } from '@faultscope/core';
import type { ConfiguredTarget } from '../config/classes.ts';
import { withModelInPath } from '../formats/model-in-path.ts';
import type { Address } from '../formats/translation/neutral.ts';
import type { LlmRequest } from '../model/request.ts';

export function isAzure({ provider, deployment }: ConfiguredTarget): boolean {
  return (
    Boolean(deployment || provider.query?.['api-version']) ||
    [provider.name, providerNameForHost(URL.parse(provider.baseUrl ?? '')?.host ?? '')].includes('azure')
  );
}

/** The request's own URL, for another model of the same provider. */
export function sameProviderUrl(request: LlmRequest, { model, deployment = model }: ConfiguredTarget): URL {
  const url = new URL(request.url);
  url.pathname = withModelInPath(url.pathname, deployment);
  return url;
}

function pathAt(base: string, target: ConfiguredTarget, address: Address, streaming: boolean): string {
  const { model, deployment = model } = target;
  const isWholeAddress = base.endsWith('/v1') || (base.includes('/deployments/') && !target.deployment);
  if (!address.azurePath || !isAzure(target) || isWholeAddress) return address.path(base, model, streaming);
  // Azure's address is given as the resource, its `/openai`, or a deployment under that.
  return address.azurePath(`${base.replace(/(\/openai)?(\/deployments\/.*)?$/, '')}/openai`, deployment);
}

export function otherProviderUrl(request: LlmRequest, target: ConfiguredTarget, address: Address): URL {
  const url = new URL(target.provider.baseUrl ?? '');
  url.pathname = pathAt(url.pathname.replace(/\/+$/, ''), target, address, request.streaming);
  const version = request.url.searchParams.get('api-version');
  if (version && isAzure(target) && !url.pathname.includes('/v1/')) url.searchParams.set('api-version', version);
  for (const [name, value] of Object.entries({ ...address.query?.(request), ...target.provider.query }))
    url.searchParams.set(name, value);
  return url;
}

/** Built from nothing: no header of the original request may reach another provider. */
export function otherProviderHeaders(target: ConfiguredTarget, address: Address, key: string): Headers {
  const headers = new Headers({ 'content-type': 'application/json', 'user-agent': 'faultscope-agent' });
  // At Azure a fixed string is a key, and a function gives a token.
  const isAzureKey = isAzure(target) && typeof target.provider.apiKey !== 'function';
  const keyHeader = address.keyHeader ?? (isAzureKey ? 'api-key' : undefined);
  if (key) headers.set(keyHeader ?? 'authorization', keyHeader ? key : `Bearer ${key}`);
  for (const [name, value] of Object.entries({ ...address.headers, ...target.provider.headers }))
    headers.set(name, value);
  return headers;
}
