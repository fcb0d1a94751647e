import type { JsonObject, SkipReason } from '@faultscope/core';
import type { Tuning } from './neutral.ts';

/** Why a target cannot take a request. The message names fields and settings, never their content. */
export class Declined extends Error {
  readonly why: SkipReason;

  constructor(why: SkipReason, message: string) {
    super(message);
    this.why = why;
  }
}

export function decline(what: string): never {
  throw new Declined('untranslatable', `${what} cannot be translated`);
}

/** Only the APIs' own names are quoted: any other could be the app's data, and the message is exported. */
const API_NAMES = new Set(
  `allowed_tools audio audio_url cachedContent candidateCount container context_management custom developer document
  file fileData function function_call functions input_audio input_file logit_bias logprobs mcp_servers modalities n
  prediction redacted_thinking refusal responseLogprobs responseModalities safetySettings search_result speechConfig
  thinking tool_search top_logprobs truncation video_url`.split(/\s+/),
);

export function declineKind(what: string, kind: unknown): never {
  return decline(API_NAMES.has(String(kind)) ? `${what} "${kind}"` : `an unknown ${what.replace(/^the /, '')}`);
}

const isSet = (value: unknown): boolean =>
  value !== undefined &&
  value !== null &&
  value !== false &&
  !(typeof value === 'object' && Object.keys(value).length === 0);

/** Declines when any of the fields that a decoder did not take is in use. `ignored` are those that do not affect the answer. */
export function declineOthers(rest: JsonObject, ignored: readonly string[] = []): void {
  const name = Object.keys(rest).find((key) => isSet(rest[key]) && !ignored.includes(key));
  if (name) declineKind('the field', name);
}

const NEUTRAL_VALUES: Tuning = { topP: 1, presencePenalty: 0, frequencyPenalty: 0, verbosity: 'medium' };

/** Declines tuning that the target's format has no place for. */
export function declineTuning(rest: Tuning): void {
  const name = (Object.keys(rest) as (keyof Tuning)[]).find(
    (key) => isSet(rest[key]) && rest[key] !== NEUTRAL_VALUES[key],
  );
  if (name)
    throw new Declined(
      'untranslatable',
      `the setting ${name} cannot be translated; \`tuning: false\` on the target leaves it out`,
    );
}
