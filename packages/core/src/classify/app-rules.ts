import type { LlmErrorCategory } from '../taxonomy.ts';
import type { ErrorEnvelope } from './error-envelope.ts';

/** One of the app's own rules. It matches an error when every condition that it names holds. */
export interface ErrorRule {
  /** The provider's name, as in `llm.provider`. */
  provider?: string;
  status?: number | readonly number[];
  /** Any of the error's codes and types, in any letter case. */
  code?: string | number;
  /** Tried against each of the error's messages, as the provider wrote it. */
  message?: RegExp;
  category: LlmErrorCategory;
  /** `app_rule` unless given. */
  reason?: string;
  /** By default, what is usual for the category. */
  transient?: boolean;
}

/** The app's rules, and the name of the provider whose error they are tried on. */
export interface AppRules {
  rules?: readonly ErrorRule[];
  provider?: string;
}

const isSame = (one: unknown, other: unknown): boolean => String(one).toLowerCase() === String(other).toLowerCase();

export function findAppRule(
  response: AppRules & { status: number },
  { status: namedStatus, codes, messages }: ErrorEnvelope,
): ErrorRule | undefined {
  return response.rules?.find(
    ({ provider, status, code, message }) =>
      (provider === undefined || isSame(provider, response.provider)) &&
      (status === undefined || [status].flat().some((each) => each === response.status || each === namedStatus)) &&
      (code === undefined || codes.some((each) => isSame(each, code))) &&
      // Unlike `test`, `search` keeps no position in a pattern with the `g` flag.
      (message === undefined || [...messages, messages.join(': ')].some((text) => text.search(message) !== -1)),
  );
}
