import type { LlmFailure } from '@faultscope/core';
import type { ConfiguredTarget } from '../config/classes.ts';
import type { Answer } from '../formats/answer.ts';
import type { WireFormat } from '../formats/wire-format.ts';

export interface Target {
  provider: string;
  model: string;
  /** Tells apart one model at one address on one credential. Holds the credential, so it never leaves the process. */
  key: string;
  /** Its entry in `classes`. */
  listed?: ConfiguredTarget;
  downgraded?: boolean;
  /** Set when what is sent is not the app's own request. */
  outgoing?: Outgoing;
}

export function targetKey(provider: string, url: URL, model: string, credential: string): string {
  return `${provider} ${url.origin} ${model} ${credential}`;
}

export interface Outgoing {
  url: URL;
  init: RequestInit;
  credential: string;
  format: WireFormat;
  /** Changes to the headers that the app gets; null removes one. */
  responseHeaders?: Record<string, string | null>;
  translate?: (answer: Answer) => AnswerTranslation;
  onResponse?: Answer['onResponse'];
}

/** A target's answer in the caller's format. */
export interface AnswerTranslation {
  /** What has arrived since the last time, as frames of a stream. */
  frames(): string;
  lastFrames(): string;
  body(): string;
}

/** One request to one target. A transport fills it in as the request goes. Times are `performance.now()`. */
export interface Attempt {
  readonly target: Target;
  readonly startedAt: number;
  readonly answer: Answer;
  endedAt?: number;
  firstContentAt?: number;
  status?: number;
  requestId?: string;
  /** False only when the request cannot have reached the provider. */
  sent: boolean;
  failure?: LlmFailure;
  cancelled?: boolean;
  /** Part of this answer has reached the app, so nothing may be repeated. */
  delivered?: boolean;
  /** The failure was mended in place. */
  repaired?: boolean;
  inspectionAbandoned?: boolean;
  /** Hands this attempt's response or error to the app. */
  deliver?: () => void;
  /** Frees the connection of an attempt that another one will follow. */
  discard?: () => void;
}

/** How a call's requests are made: over fetch, or by a function given to `callWithRetry`. */
export interface Transport {
  /** Never rejects: what went wrong is written to the attempt. */
  send(attempt: Attempt): Promise<void>;
  /** Resolves false if the caller gave up first. */
  waitUntil(time: number): Promise<boolean>;
  /** The `performance.now()` after which the caller will not be listening. */
  deadline(): number;
  /** When the caller left, if it has. */
  leftAt(): number | undefined;
}
