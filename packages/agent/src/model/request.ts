import type { JsonObject, WireApi } from '@faultscope/core';

export type FetchInput = string | URL | Request;
export type Fetch = (input: FetchInput, init?: RequestInit) => Promise<Response>;

export type FormatName = WireApi | 'other';
export type GenAiOperation = 'chat' | 'generate_content' | 'text_completion' | 'embeddings';

/** An inference request, in a form that can be sent again whatever the app does to its own objects. */
export interface LlmRequest {
  readonly format: FormatName;
  readonly operation: GenAiOperation;
  readonly url: URL;
  readonly input: string | Request;
  /** Everything the caller passed, unknown fields such as `dispatcher` included. */
  readonly init: RequestInit;
  readonly headers: Headers;
  readonly signal: AbortSignal | undefined;
  readonly text: string;
  readonly body: JsonObject;
  readonly model: string;
  readonly streaming: boolean;
  readonly credential: string;
  /** Values from the provider's configuration that may be secret, whatever header or parameter carries them. */
  readonly secrets?: readonly string[];
  /** Set when the request must not be sent. The app gets this as a 400. */
  readonly refusal?: string;
}

/** What a request asks of the model. */
export interface Expectations {
  offersTools: boolean;
  /** Each tool that the model may call, with its argument schema. Absent when the request does not list them all. */
  tools?: ReadonlyMap<string, unknown>;
  /** Present when JSON output was asked for. */
  json?: { schema?: unknown };
  sideEffects: boolean;
  maxOutputTokens?: number;
}
