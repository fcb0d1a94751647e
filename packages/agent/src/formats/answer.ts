import {
  asNumber,
  asString,
  CHARS_PER_TOKEN,
  createFailure,
  type JsonObject,
  type LlmFailure,
  parseJson,
} from '@faultscope/core';
import type { AnswerFacts } from '../model/attempt.ts';

export interface ToolCall {
  name: string;
  /** JSON text, complete or not. */
  arguments: string;
  /** The provider's id, where its reader needs it to tell a repeated call from a new one. */
  id?: string;
  /** The provider has said that no more arguments follow. */
  ended?: boolean;
  /** Puts repaired arguments back into the parsed body that this call was read from. */
  rewrite?: (json: string) => void;
}

export interface AnswerListener {
  onText?(delta: string): void;
  /** Given each signature, and each id of a tool call, that the client will send back with its next turn. */
  onMark?(mark: string): void;
  /** A call has begun, or its arguments have grown by `delta`. A call is the same object each time. */
  onToolCall?(call: ToolCall, delta: string): void;
  /** The provider's last word on a call's arguments differs from the pieces that it sent. */
  onToolCallReplaced?(call: ToolCall): void;
  /** Given the provider's finished answer, in a format whose clients may refer to its ids later. */
  onFinished?(answer: JsonObject): void;
}

/** Whether two texts are the same JSON, white space aside. */
export function isSameJson(one: string, other: string): boolean {
  const value = parseJson(one);
  return value !== undefined && JSON.stringify(value) === JSON.stringify(parseJson(other));
}

/** What one attempt's answer has shown so far, in no provider's terms. Only its wire format's reader writes to it. */
export class Answer implements AnswerFacts {
  readonly listener: AnswerListener;
  id: string | undefined;
  model: string | undefined;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  cacheReadTokens: number | undefined;
  cacheWriteTokens: number | undefined;
  finishReason: string | undefined;

  /** The text of the first choice. */
  text = '';
  rewriteText: ((text: string) => void) | undefined;
  readonly toolCalls = new Map<string | number, ToolCall>();
  /** Text, reasoning and tool arguments together. */
  outputChars = 0;
  hasContent = false;
  /** Choices that have begun and not finished. */
  readonly openChoices = new Set<number>();

  /** A finish reason or the terminal event has arrived. */
  complete = false;
  /** The terminal event has arrived, so not even usage will follow. */
  ended = false;
  /** The token limit cut the output. */
  truncated = false;
  /** The turn goes on elsewhere (a background job, a hosted or custom tool), so the text is not the final output. */
  unfinished = false;
  /** The provider's error object, which ends the answer. */
  error: JsonObject | undefined;
  /** A failure that the answer itself shows, such as a refusal. */
  failure: LlmFailure | undefined;

  constructor(listener: AnswerListener = {}) {
    this.listener = listener;
  }

  identify(id: unknown, model: unknown): void {
    this.id ||= asString(id);
    this.model ||= asString(model);
  }

  countTokens(input: unknown, output: unknown, cacheRead?: unknown, cacheWrite?: unknown): void {
    this.inputTokens = asNumber(input) ?? this.inputTokens;
    this.outputTokens = asNumber(output) ?? this.outputTokens;
    this.cacheReadTokens = asNumber(cacheRead) ?? this.cacheReadTokens;
    this.cacheWriteTokens = asNumber(cacheWrite) ?? this.cacheWriteTokens;
  }

  addText(text: unknown): void {
    if (typeof text !== 'string') return;
    this.text += text;
    this.listener.onText?.(text);
    this.addOutput(text);
  }

  addMark(mark: unknown): void {
    if (typeof mark === 'string' && mark) this.listener.onMark?.(mark);
  }

  /** Output that is counted but not kept, such as reasoning. */
  addOutput(text: unknown): void {
    if (typeof text !== 'string' || text === '') return;
    this.outputChars += text.length;
    this.hasContent = true;
  }

  addToolCall(key: string | number, name: unknown, argumentText: unknown, rewrite?: ToolCall['rewrite']): void {
    const call = this.toolCalls.get(key) ?? { name: '', arguments: '', rewrite };
    const piece = asString(argumentText) ?? '';
    call.name ||= asString(name) ?? '';
    call.arguments += piece;
    this.outputChars += piece.length + (this.toolCalls.has(key) ? 0 : call.name.length + 1);
    this.toolCalls.set(key, call);
    this.hasContent = true;
    this.listener.onToolCall?.(call, piece);
  }

  /** Ends the call at `key`, if there is one. `whole` is all of its arguments, from a provider that repeats them. */
  endToolCall(key: string | number, whole?: string): void {
    const call = this.toolCalls.get(key);
    if (!call) return;
    call.ended = true;
    if (!whole || isSameJson(whole, call.arguments)) return;
    if (whole.startsWith(call.arguments)) this.addToolCall(key, undefined, whole.slice(call.arguments.length));
    else {
      this.outputChars += whole.length - call.arguments.length;
      call.arguments = whole;
      this.listener.onToolCallReplaced?.(call);
    }
  }

  finish(reason: string): void {
    this.finishReason ??= reason;
    this.complete = this.openChoices.size === 0;
  }

  end(): void {
    this.complete = true;
    this.ended = true;
  }

  /** The refusal's own words are part of the answer, so they stay out of the message. */
  refuse(reason: 'refusal' | 'content_filter' | 'prompt_blocked', detail: string): void {
    this.failure ??= createFailure('content_refused', reason, detail);
  }

  get receivedTokens(): number {
    const estimate = Math.ceil(this.outputChars / CHARS_PER_TOKEN);
    // Until the end, a provider's count is only what it knew when the stream opened.
    if (!this.complete) return Math.max(estimate, this.hasContent ? (this.outputTokens ?? 1) : 0);
    return this.outputTokens ?? estimate;
  }
}
