import { providerNameForHost, type WireApi } from '@faultscope/core';
import type { ConfiguredTarget } from '../config/classes.ts';
import type { LlmRequest } from '../intercept/llm-request.ts';

const ANTHROPIC_VERSION = '2023-06-01';

export function isAzure({ provider, deployment }: ConfiguredTarget): boolean {
  return (
    Boolean(deployment || provider.query?.['api-version']) ||
    [provider.name, providerNameForHost(URL.parse(provider.baseUrl ?? '')?.host ?? '')].includes('azure')
  );
}

const withModelInPath = (path: string, name: string): string =>
  path.replace(/(?<=\/(?:deployments|models)\/)[^/:]+/, () => encodeURIComponent(name).replaceAll('%40', '@'));

/** The request's own URL, for another model of the same provider. */
export function sameProviderUrl(request: LlmRequest, { model, deployment = model }: ConfiguredTarget): URL {
  const url = new URL(request.url);
  url.pathname = withModelInPath(url.pathname, deployment);
  return url;
}

function pathAt(base: string, target: ConfiguredTarget, api: WireApi, streaming: boolean): string {
  const { model, deployment = model } = target;
  if (api === 'anthropic') return `${base.replace(/\/v1$/, '')}/v1/messages`;
  if (api === 'gemini')
    return withModelInPath(
      `${base.replace(/\/v1beta$/, '')}/v1beta/models/_:${streaming ? 'streamGenerateContent' : 'generateContent'}`,
      model,
    );
  const method = api === 'openai-chat' ? '/chat/completions' : '/responses';
  if (!isAzure(target) || base.endsWith('/v1')) return base + method;
  if (base.includes('/deployments/') && !target.deployment) return base + method;
  // Azure's address is given as the resource, its `/openai`, or a deployment under that.
  const root = `${base.replace(/(\/openai)?(\/deployments\/.*)?$/, '')}/openai`;
  return api === 'openai-chat' ? withModelInPath(`${root}/deployments/_${method}`, deployment) : root + method;
}

export function otherProviderUrl(request: LlmRequest, target: ConfiguredTarget, api: WireApi): URL {
  const url = new URL(target.provider.baseUrl ?? '');
  url.pathname = pathAt(url.pathname.replace(/\/+$/, ''), target, api, request.streaming);
  const version = request.url.searchParams.get('api-version');
  const wantsEvents = request.endpoint.format.api !== 'gemini' || request.url.searchParams.get('alt') === 'sse';
  if (version && isAzure(target) && !url.pathname.includes('/v1/')) url.searchParams.set('api-version', version);
  if (api === 'gemini' && request.streaming && wantsEvents) url.searchParams.set('alt', 'sse');
  for (const [name, value] of Object.entries(target.provider.query ?? {})) url.searchParams.set(name, value);
  return url;
}

/** Built from nothing: no header of the original request may reach another provider. */
export function otherProviderHeaders(target: ConfiguredTarget, api: WireApi, key: string): Headers {
  const headers = new Headers({ 'content-type': 'application/json', 'user-agent': 'faultscope-agent' });
  // At Azure a fixed string is a key, and a function gives a token.
  const isAzureKey = isAzure(target) && typeof target.provider.apiKey === 'string';
  const keyHeader =
    api === 'anthropic' ? 'x-api-key' : api === 'gemini' ? 'x-goog-api-key' : isAzureKey ? 'api-key' : undefined;
  if (key) headers.set(keyHeader ?? 'authorization', keyHeader ? key : `Bearer ${key}`);
  if (api === 'anthropic') headers.set('anthropic-version', ANTHROPIC_VERSION);
  for (const [name, value] of Object.entries(target.provider.headers ?? {})) headers.set(name, value);
  return headers;
}
