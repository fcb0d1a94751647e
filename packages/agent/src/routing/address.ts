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

/** The newest stable version of Azure's dated API, for an address that is a deployment and so cannot do without one. */
const AZURE_VERSION = '2024-10-21';

/** The request's own URL, for another model of the same provider. `address` is given where the format changes. */
export function sameProviderUrl(request: LlmRequest, target: ConfiguredTarget, address?: Address): URL {
  const { model, deployment = model } = target;
  const url = new URL(request.url);
  const base = url.pathname.replace(/(\/deployments\/[^/]+)?\/(chat\/completions|responses|messages)\/?$/, '');
  url.pathname = address
    ? address.path(base, deployment, request.streaming)
    : withModelInPath(url.pathname, deployment);
  return url;
}

function pathAt(
  base: string,
  target: ConfiguredTarget,
  address: Address,
  streaming: boolean,
  version: unknown,
): string {
  const { model, deployment = model } = target;
  const isWholeAddress = base.endsWith('/v1') || (base.includes('/deployments/') && !target.deployment);
  if (!address.azurePath || !isAzure(target) || isWholeAddress) return address.path(base, model, streaming);
  // Azure's address is given as the resource, its `/openai`, or a deployment under that.
  const root = `${base.replace(/(\/openai)?(\/deployments\/.*)?$/, '')}/openai`;
  // Only its `/v1` works without an `api-version`.
  return version ? address.azurePath(root, deployment) : address.path(`${root}/v1`, deployment, streaming);
}

export function otherProviderUrl(request: LlmRequest, target: ConfiguredTarget, address: Address): URL {
  const url = new URL(target.provider.baseUrl ?? '');
  const version =
    target.provider.query?.['api-version'] ??
    url.searchParams.get('api-version') ??
    request.url.searchParams.get('api-version');
  url.pathname = pathAt(url.pathname.replace(/\/+$/, ''), target, address, request.streaming, version);
  const needsVersion = address.azurePath && isAzure(target) && !url.pathname.includes('/v1/');
  if (needsVersion) url.searchParams.set('api-version', version ?? AZURE_VERSION);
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
