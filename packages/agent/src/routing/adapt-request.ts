import type { JsonObject, WireApi } from '@faultscope/core';
import { type ConfiguredTarget, isReachable } from '../config/classes.ts';
import type { CallPolicy } from '../config/policy.ts';
import { FORMATS } from '../formats/index.ts';
import { tidyTurns } from '../formats/translation/conversation.ts';
import { Declined, decline } from '../formats/translation/decline.ts';
import type { Codec } from '../formats/translation/neutral.ts';
import type { Expectations, FormatName, LlmRequest } from '../model/request.ts';
import type { Target } from '../model/target.ts';
import { isAzure } from './address.ts';

/** The call that is to be moved, as the app made it. */
export interface Original {
  request: LlmRequest;
  /** Of the request's format. */
  codec: Codec;
  target: Target;
  /** The target's entry in `classes`. */
  listed: ConfiguredTarget | undefined;
  policy: CallPolicy;
  expectations: Expectations;
}

export interface AdaptedRequest {
  sameProvider: boolean;
  format: FormatName;
  /** Of that format. */
  codec: Codec;
  body: JsonObject;
}

const HOLDS_IMAGE = /"type":\s*"(image_url|input_image|image)"|"mime_?[tT]ype":\s*"image\//;

function checkCapabilities({ expectations, request }: Original, target: ConfiguredTarget): void {
  if (target.tools === false && expectations.offersTools) throw new Declined('no_tools', 'the target takes no tools');
  if (target.jsonSchema === false && expectations.json?.schema)
    throw new Declined('no_json_schema', 'the target takes no JSON schema');
  if (target.vision === false && HOLDS_IMAGE.test(request.text))
    throw new Declined('no_vision', 'the target takes no images');
}

function translated({ request, codec }: Original, target: ConfiguredTarget, to: WireApi): JsonObject {
  const unwritable = codec.unwritable?.(request);
  if (unwritable) decline(unwritable);
  const neutral = codec.decodeRequest(request.body);
  const { maxOutputTokens = neutral.maxTokens, model, deployment = model } = target;
  const tuning = target.tuning === false ? [] : Object.entries(neutral.tuning).filter(([, value]) => value !== null);
  return FORMATS[to].codec.encodeRequest(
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
export function adaptRequest(original: Original, target: ConfiguredTarget): AdaptedRequest {
  const { request, codec } = original;
  const { format, body } = request;
  const { provider, model, deployment = model } = target;
  // Azure resources share one name, so a configured address must match too.
  const sameProvider =
    provider.name === original.target.provider &&
    (provider.name !== 'azure' || !provider.baseUrl || URL.parse(provider.baseUrl)?.origin === request.url.origin);
  checkCapabilities(original, target);
  if (sameProvider)
    return { sameProvider, format, codec, body: 'model' in body ? { ...body, model: deployment } : body };

  if (original.policy.byok) throw new Declined('byok', "a customer's own key stays with its provider");
  const [preferred] = provider.apis;
  if (!preferred || !isReachable(provider)) throw new Declined('no_credential', `${provider.name} has no credential`);
  const state = FORMATS[format].storedState(body) ?? codec.providerState(body);
  if (state) throw new Declined('provider_state', `the request holds ${state}, which cannot leave its provider`);
  return provider.apis.some((spoken) => spoken === format)
    ? { sameProvider, format, codec, body: codec.readdress(body, deployment) }
    : {
        sameProvider,
        format: preferred,
        codec: FORMATS[preferred].codec,
        body: translated(original, target, preferred),
      };
}
