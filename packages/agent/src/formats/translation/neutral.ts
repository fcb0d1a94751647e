import type { JsonObject } from '@faultscope/core';
import type { LlmRequest } from '../../model/request.ts';

export type Image = { type: 'image'; url: string };
export type ToolUse = { type: 'call'; id: string; name: string; arguments: string };
export type ToolResult = { type: 'result'; id: string; text: string; isError?: boolean };
export type Part = { type: 'text'; text: string } | Image | ToolUse | ToolResult;

export interface Turn {
  role: 'user' | 'assistant';
  parts: Part[];
}

/** Settings that shape the answer without being part of the question. */
export interface Tuning {
  temperature?: unknown;
  topP?: unknown;
  topK?: unknown;
  seed?: unknown;
  presencePenalty?: unknown;
  frequencyPenalty?: unknown;
  effort?: unknown;
  verbosity?: unknown;
  thinking?: unknown;
}

/** A request in no provider's terms. Whatever does not fit here is declined. */
export interface NeutralRequest {
  system: string[];
  turns: Turn[];
  tools: { name: string; description?: string; schema: JsonObject; strict?: boolean }[];
  toolChoice?: 'auto' | 'none' | 'required' | { name: string };
  oneToolAtATime: boolean;
  json?: { schema?: JsonObject; name?: string; strict?: boolean };
  maxTokens?: number;
  stop: string[];
  tuning: Tuning;
  stream: boolean;
}

export interface NeutralAnswer {
  text: string;
  calls: ToolUse[];
  finish: 'stop' | 'length' | 'tool_calls' | 'refused';
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

/** Writes one answer in the caller's format: whole, or as the frames of a stream. */
export interface AnswerWriter {
  body(answer: NeutralAnswer): JsonObject;
  start(answer: NeutralAnswer): string;
  text(delta: string): string;
  finish(answer: NeutralAnswer): string;
}

/** Where a format's requests go, and how they carry their key. */
export interface Address {
  /** `base` is the path of the provider's `baseUrl`, with no trailing slash. */
  path(base: string, model: string, streaming: boolean): string;
  /** The path at an Azure resource, given its `/openai`, where that is another. */
  azurePath?(root: string, deployment: string): string;
  query?(original: LlmRequest): Record<string, string>;
  /** The header that takes the bare key. Without one, the key is a bearer token. */
  keyHeader?: string;
  headers?: Record<string, string>;
}

/** How a request moves into or out of one format. */
export interface Codec {
  address: Address;
  /** Its tool calls hold their arguments as an object, so arguments that are not JSON cannot be shown in it. */
  argumentsAreObjects?: boolean;
  /** A request of this format, for another provider that speaks it. */
  readdress(body: JsonObject, model: string): JsonObject;
  /** Names what, beside its body, keeps a request's answer from being written in this format. */
  unwritable?(request: LlmRequest): string | undefined;
  /** Names what, beside stored state, ties a request to the provider that it was written for, if anything does. */
  providerState(body: JsonObject): string | undefined;
  decodeRequest(body: JsonObject): Omit<NeutralRequest, 'stream'>;
  encodeRequest(request: NeutralRequest, target: { model: string; isOpenAi: boolean }): JsonObject;
  answerWriter(request: JsonObject, model: string): AnswerWriter;
}
