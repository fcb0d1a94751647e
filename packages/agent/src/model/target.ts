import type { AttemptRecord, LlmFailure } from '@faultscope/core';
import type { LlmRequest } from './request.ts';

/** One model at one address on one credential. */
export interface Target {
  readonly provider: string;
  readonly model: string;
  /** Tells targets apart. It holds the credential, so it never leaves the process. */
  readonly key: string;
  readonly className?: string;
  readonly downgraded?: boolean;
  /** Set when what is sent is not the app's own request. */
  readonly request?: LlmRequest;
  /** It belongs to another provider than the one that the app called. */
  readonly foreign?: boolean;
  /** Added to the headers that the app gets. */
  readonly responseHeaders?: Readonly<Record<string, string>>;
}

export function targetKey(provider: string, url: URL, model: string, credential: string): string {
  return `${provider} ${url.origin} ${model} ${credential}`;
}

/** A target that was passed over, and why. */
export type Skip = Omit<AttemptRecord, 'startMs' | 'durationMs'>;

export interface TargetFailure {
  readonly target: Target;
  readonly failure: LlmFailure;
}
