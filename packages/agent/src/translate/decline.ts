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

export function declineKind(what: string, kind: unknown): never {
  return decline(/^[a-z_]{1,40}$/i.test(String(kind)) ? `${what} "${kind}"` : `an unknown ${what}`);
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
