// What a moved request proves itself with: the app's own credential, the target's key, or a new AWS signature.
import { providerNameForHost } from '@faultscope/core';
import type { Provider } from '../config/classes.ts';
import { Declined } from '../formats/translation/decline.ts';
import {
  CONNECTION,
  type Connection,
  type ConnectionInit,
  connectionOf,
  type SigningScope,
} from '../model/connection.ts';
import type { LlmRequest } from '../model/request.ts';
import { defaultSigningConfig, scopeOfSignature, signerOf } from './aws-signer.ts';

export interface Credentials {
  /** A key, or the id of the key that signs. */
  credential: string;
  /** `kept` is whatever the app's request has. */
  by: 'kept' | 'key' | 'signature';
  connection: Connection | undefined;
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

async function byDefaultCredentials(scope: SigningScope, fetch: Connection['fetch']): Promise<Credentials> {
  const config = defaultSigningConfig(scope.region);
  const identity = await inTime(() => config.credentials());
  if (!identity) throw new Declined('no_credential', 'the AWS SDK found no credentials, or none in time');
  const signer = signerOf(config);
  const connection: Connection = { fetch, sign: (request) => signer(request, scope) };
  return { credential: identity.accessKeyId, by: 'signature', connection };
}

/** For another model at the request's own address. A signature does not survive that move. */
export async function sameProviderCredentials(
  request: LlmRequest,
  provider: Provider,
  byok: boolean,
): Promise<Credentials> {
  const connection = connectionOf(request.init);
  const scope = scopeOfSignature(request.headers);
  if (!scope || connection?.signer) return { credential: request.credential, by: 'kept', connection };
  if (byok) throw new Declined('byok', "it is signed with a customer's own key, which the agent cannot sign with");
  return provider.apiKey
    ? { credential: await currentKey(provider), by: 'key', connection: undefined }
    : byDefaultCredentials(scope, undefined);
}

/** For another provider. Another region of AWS is reached as the app's own client reaches its first. */
export async function otherProviderCredentials(
  request: LlmRequest,
  provider: Provider,
  url: URL,
): Promise<Credentials> {
  const { signer, fetch: own } = connectionOf(request.init) ?? {};
  const { signs } = provider;
  const fetch = providerNameForHost(url.host) === providerNameForHost(request.url.host) ? own : undefined;
  if (!signs) return { credential: await currentKey(provider), by: 'key', connection: fetch && { fetch } };
  if (!signer) return byDefaultCredentials(signs, fetch);
  const connection: Connection = { fetch, sign: (unsigned) => signer(unsigned, signs) };
  return { credential: request.credential, by: 'signature', connection };
}

/**
 * The app's request with a changed body, which a signature that came through plain fetch no longer covers. The default
 * credentials sign it anew if they are the ones that signed it. Otherwise it goes out as the app made it.
 */
export function signedAgain(original: LlmRequest, changed: LlmRequest): LlmRequest {
  const scope = scopeOfSignature(original.headers);
  if (!scope || connectionOf(original.init)?.signer) return changed;
  const sign: Connection['sign'] = async (request) => {
    const own = await byDefaultCredentials(scope, undefined).catch(() => undefined);
    const signed = own?.credential === original.credential ? await own.connection?.sign?.(request) : undefined;
    // `original` may itself be a changed request, which knows what the app sent.
    const asItWas = { url: original.url, headers: original.headers, body: original.text };
    return signed ?? connectionOf(original.init)?.sign?.(asItWas) ?? asItWas;
  };
  const init: ConnectionInit = { ...changed.init, [CONNECTION]: { sign } };
  return { ...changed, init };
}
