// What a moved request proves itself with: the app's own credential, the target's key, or a new AWS signature.
import { providerNameForHost } from '@faultscope/core';
import type { Provider } from '../config/classes.ts';
import { Declined } from '../formats/translation/decline.ts';
import { type Carriage, carriageOf, type SigningScope } from '../model/carriage.ts';
import type { LlmRequest } from '../model/request.ts';
import { defaultSigningConfig, scopeOfSignature, signerOf } from './aws-signer.ts';

export interface Authority {
  /** A key, or the id of the key that signs. */
  credential: string;
  /** `kept` is whatever the app's request has. */
  by: 'kept' | 'key' | 'signature';
  carriage: Carriage | undefined;
}

const MAX_KEY_WAIT_MS = 5000;

/** Undefined if `get` fails or is late. */
async function inTime<T>(get: () => T | Promise<T>): Promise<T | undefined> {
  const late = Promise.withResolvers<undefined>();
  const timer = setTimeout(() => late.resolve(undefined), MAX_KEY_WAIT_MS);
  const value = await Promise.race([Promise.resolve().then(get), late.promise]).catch(() => undefined);
  clearTimeout(timer);
  return value;
}

async function currentKey({ apiKey = '', name }: Provider): Promise<string> {
  if (typeof apiKey !== 'function') return [apiKey].flat()[0]?.trim() ?? '';
  const key = await inTime(apiKey);
  if (typeof key !== 'string' || !key)
    throw new Declined('no_credential', `providers.${name}.apiKey failed, or gave no key in time`);
  return key.trim();
}

async function byDefaultCredentials(scope: SigningScope, fetch: Carriage['fetch']): Promise<Authority> {
  const config = defaultSigningConfig(scope.region);
  const identity = await inTime(() => config.credentials());
  if (!identity) throw new Declined('no_credential', 'the AWS SDK found no credentials, or none in time');
  const signer = signerOf(config);
  const carriage: Carriage = { fetch, sign: (request) => signer(request, scope) };
  return { credential: identity.accessKeyId, by: 'signature', carriage };
}

/** For another model at the request's own address. A signature does not survive that move. */
export async function authoriseAtHome(request: LlmRequest, provider: Provider, byok: boolean): Promise<Authority> {
  const carriage = carriageOf(request.init);
  const scope = scopeOfSignature(request.headers);
  if (!scope || carriage?.sign) return { credential: request.credential, by: 'kept', carriage };
  if (byok) throw new Declined('byok', "it is signed with a customer's own key, which the agent cannot sign with");
  return provider.apiKey
    ? { credential: await currentKey(provider), by: 'key', carriage }
    : byDefaultCredentials(scope, carriage?.fetch);
}

/** For another provider. Another region of AWS is reached as the app's own client reaches its first. */
export async function authoriseAbroad(request: LlmRequest, provider: Provider, url: URL): Promise<Authority> {
  const { signer, fetch: own } = carriageOf(request.init) ?? {};
  const { signs } = provider;
  const fetch = providerNameForHost(url.host) === providerNameForHost(request.url.host) ? own : undefined;
  if (!signs) return { credential: await currentKey(provider), by: 'key', carriage: fetch && { fetch } };
  if (!signer) return byDefaultCredentials(signs, fetch);
  const carriage: Carriage = { fetch, sign: (unsigned) => signer(unsigned, signs) };
  return { credential: request.credential, by: 'signature', carriage };
}
