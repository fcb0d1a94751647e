import { asObjects, type JsonObject, type WireApi } from '@faultscope/core';
import type { CallSubject } from '../call/subject.ts';
import { type ConfiguredTarget, isReachable } from '../config/classes.ts';
import type { LlmRequest } from '../intercept/llm-request.ts';
import { WIRE } from '../translate/codecs.ts';
import { tidyTurns } from '../translate/conversation.ts';
import { Declined, decline } from '../translate/decline.ts';
import { isAzure } from './address.ts';
import { withoutId } from './foreign-ids.ts';

export interface AdaptedRequest {
  sameProvider: boolean;
  api: WireApi;
  body: JsonObject;
}

const HOLDS_IMAGE = /"type":\s*"(image_url|input_image|image)"|"mime_?[tT]ype":\s*"image\//;

function checkCapabilities({ expectations }: CallSubject, request: LlmRequest, target: ConfiguredTarget): void {
  if (target.tools === false && expectations.offersTools) throw new Declined('no_tools', 'the target takes no tools');
  if (target.jsonSchema === false && expectations.json?.schema)
    throw new Declined('no_json_schema', 'the target takes no JSON schema');
  if (target.vision === false && HOLDS_IMAGE.test(request.text))
    throw new Declined('no_vision', 'the target takes no images');
}

function sameFormatElsewhere(
  { anthropic_version: _vertexOnly, model: _model, ...body }: JsonObject,
  api: WireApi,
  model: string,
): JsonObject {
  if (api === 'gemini') return body;
  if (api !== 'openai-responses' || !Array.isArray(body.input)) return { model, ...body };
  return { model, ...body, input: asObjects(body.input).map((item) => (item.id ? withoutId(item) : item)) };
}

function translated(request: LlmRequest, from: WireApi, target: ConfiguredTarget, to: WireApi): JsonObject {
  if (from === 'gemini' && request.streaming && request.url.searchParams.get('alt') !== 'sse')
    decline('a stream without `alt=sse`');
  const neutral = WIRE[from].codec.decodeRequest(request.body);
  const { maxOutputTokens = neutral.maxTokens, model, deployment = model } = target;
  const tuning = target.tuning === false ? [] : Object.entries(neutral.tuning).filter(([, value]) => value !== null);
  return WIRE[to].codec.encodeRequest(
    {
      ...neutral,
      system: neutral.system.filter(Boolean),
      turns: tidyTurns(neutral.turns),
      maxTokens: maxOutputTokens && Math.min(maxOutputTokens, neutral.maxTokens ?? maxOutputTokens),
      tuning: Object.fromEntries(tuning),
      stream: request.streaming,
    },
    { model: deployment, isOpenAi: target.provider.name === 'openai' || isAzure(target) },
  );
}

/** The body that a target would be sent. Throws `Declined` if it cannot take this request. */
export function adaptRequest(
  subject: CallSubject,
  request: LlmRequest,
  from: WireApi,
  target: ConfiguredTarget,
): AdaptedRequest {
  const { provider, model, deployment = model } = target;
  // Azure resources share one name, so a configured address must match too.
  const sameProvider =
    provider.name === subject.target.provider &&
    (provider.name !== 'azure' || !provider.baseUrl || URL.parse(provider.baseUrl)?.origin === request.url.origin);
  checkCapabilities(subject, request, target);
  if (sameProvider)
    return {
      sameProvider,
      api: from,
      body: 'model' in request.body ? { ...request.body, model: deployment } : request.body,
    };

  if (subject.policy.byok) throw new Declined('byok', "a customer's own key stays with its provider");
  if (!isReachable(provider)) throw new Declined('no_credential', `${provider.name} has no credential`);
  const state = WIRE[from].codec.providerState(request.body);
  if (state) throw new Declined('provider_state', `the request holds ${state}, which cannot leave its provider`);
  const api = provider.apis.includes(from) ? from : (provider.apis[0] ?? from);
  return {
    sameProvider,
    api,
    body: api === from ? sameFormatElsewhere(request.body, api, deployment) : translated(request, from, target, api),
  };
}
