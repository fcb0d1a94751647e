import type { JsonObject, WireApi } from '@faultscope/core';
import type { Answer } from './answer.ts';

/** What a request asks of the model. */
export interface Expectations {
  offersTools: boolean;
  /** Each tool that the model may call, with its argument schema. Absent when the request does not list them all. */
  tools?: ReadonlyMap<string, unknown>;
  /** Present when JSON output was asked for. */
  json?: { schema?: unknown };
  sideEffects: boolean;
}

export interface WireFormat {
  api: WireApi | 'other';
  expectations(request: JsonObject): Expectations;
  readBody(body: JsonObject, answer: Answer): void;
  readEvent(event: JsonObject, answer: Answer): void;
  /** The text of an event that holds nothing else, without parsing it. Undefined for any other event. */
  plainText?(data: string): string | undefined;
  /** The frame that makes this format's SDKs throw in mid-stream. */
  errorEvent?(error: JsonObject): string;
}
