import type { WireApi } from '@faultscope/core';
import { type Target, targetKey } from '../call/attempt.ts';
import type { CallSubject } from '../call/subject.ts';
import type { ConfiguredTarget, Provider } from '../config/classes.ts';
import type { LlmRequest } from '../intercept/llm-request.ts';
import { WIRE } from '../translate/codecs.ts';
import { Declined } from '../translate/decline.ts';
import { translateAnswer } from '../translate/translate-answer.ts';
import type { AdaptedRequest } from './adapt-request.ts';
import { otherProviderHeaders, otherProviderUrl, sameProviderUrl } from './address.ts';
import { rememberForeignResponse } from './foreign-ids.ts';

const MAX_KEY_WAIT_MS = 5000;

async function currentKey({ apiKey = '', name }: Provider): Promise<string> {
  if (typeof apiKey === 'string') return apiKey.trim();
  const late = Promise.withResolvers<void>();
  const timer = setTimeout(late.resolve, MAX_KEY_WAIT_MS);
  const key = await Promise.race([Promise.resolve().then(apiKey), late.promise]).catch(() => undefined);
  clearTimeout(timer);
  if (typeof key !== 'string' || !key)
    throw new Declined('no_credential', `providers.${name}.apiKey failed, or gave no key in time`);
  return key.trim();
}

function fallbackHeaders(
  { target: requested }: CallSubject,
  target: ConfiguredTarget,
  downgraded: boolean,
): Record<string, string> {
  const facts = {
    fallback: 'true',
    'requested-model': `${requested.provider}/${requested.model}`,
    'served-model': `${target.provider.name}/${target.model}`,
    'requested-class': requested.listed?.className,
    'served-class': target.className,
    downgraded: String(downgraded),
  };
  return Object.fromEntries(
    Object.entries(facts).flatMap(([name, value]) =>
      value ? [[`x-faultscope-${name}`, encodeURI(value.toWellFormed())]] : [],
    ),
  );
}

/** Gives an adapted request its address, its credential, and the way back for its answer. */
export async function buildTarget(
  subject: CallSubject,
  request: LlmRequest,
  from: WireApi,
  listed: ConfiguredTarget,
  { sameProvider, api, body }: AdaptedRequest,
): Promise<Target> {
  const { provider, model } = listed;
  const credential = sameProvider ? request.credential : await currentKey(provider);
  const url = sameProvider ? sameProviderUrl(request, listed) : otherProviderUrl(request, listed, api);
  const headers = sameProvider ? new Headers(request.headers) : otherProviderHeaders(listed, api, credential);
  // Both describe the original body.
  headers.delete('content-length');
  headers.delete('idempotency-key');
  if (!sameProvider)
    subject.secrets.push(() => [credential, ...Object.values({ ...provider.headers, ...provider.query })]);

  const downgraded = listed.rank > (subject.target.listed?.rank ?? listed.rank);
  const contentType = request.streaming ? 'text/event-stream' : 'application/json';
  return {
    provider: provider.name,
    model,
    key: targetKey(provider.name, url, model, credential),
    listed,
    downgraded,
    outgoing: {
      url,
      credential,
      // A redirect would carry the key to wherever it points. The caller's dispatcher may be tied to its own provider.
      init: {
        ...(sameProvider && request.init),
        method: 'POST',
        headers,
        body: JSON.stringify(body),
        redirect: 'manual',
      },
      format: WIRE[api].format,
      responseHeaders: {
        ...fallbackHeaders(subject, listed, downgraded),
        ...(api !== from && { 'content-type': contentType, 'content-encoding': null }),
      },
      translate: api === from ? undefined : (answer) => translateAnswer(WIRE[from].codec, request.body, model, answer),
      onResponse: !sameProvider && api === from ? rememberForeignResponse : undefined,
    },
  };
}
