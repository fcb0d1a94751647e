import type { JsonObject } from '@faultscope/core';
import type { Expectations, FormatName } from '../model/request.ts';
import type { Answer } from './answer.ts';

/** How one wire format's requests and answers are read. */
export interface WireFormat {
  name: FormatName;
  /** We do not know its events: any output counts as content, and no terminal event is owed. */
  unfamiliar?: boolean;
  expectations(request: JsonObject): Expectations;
  /** Names what a request refers to that only its own account holds, such as a file or an earlier answer. */
  storedState(request: JsonObject): string | undefined;
  readBody(body: JsonObject, answer: Answer): void;
  readEvent(event: JsonObject, answer: Answer): void;
  /** The text of an event that holds nothing else, without parsing it. Undefined for any other event. */
  plainText?(data: string): string | undefined;
  /** The frame that makes this format's SDKs throw in mid-stream. */
  errorEvent?(error: JsonObject): string;
  /** For a format that does not stream server-sent events: how the frames that we write become its bytes. */
  framing?: { contentType: string; encode(frames: string): Uint8Array };
  /** Whether a body, or a stream's first event, is in this format. */
  recognises(answer: JsonObject): boolean;
  /** For a format whose clients refer to earlier answers by id: keeps one that another provider gave. */
  rememberForeignAnswer?(answer: JsonObject): void;
  /** Keeps one that the app's own provider gave, for a later turn that falls back. */
  rememberOwnAnswer?(answer: JsonObject): void;
  /** The request with such references written out; undefined if it has none; or why it cannot be mended. */
  mendRequest?(body: JsonObject): { body: JsonObject } | { problem: string } | undefined;
}

/** Frames that a format's `errorEvent` or answer writer gave, as they go on the wire. */
export function frameBytes({ framing }: WireFormat, frames: string): Uint8Array {
  return framing ? framing.encode(frames) : Buffer.from(frames);
}
