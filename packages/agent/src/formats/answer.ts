import {
  asNumber,
  asString,
  BILLED_COUNTS,
  type Billing,
  CHARS_PER_TOKEN,
  type JsonObject,
  type LlmFailure,
  MAX_STATED_COST,
  parseJson,
  serviceTierOf,
} from '@faultscope/core';
import type { AnswerFacts } from '../model/attempt.ts';
import { finishOf, REFUSED } from './finish-reasons.ts';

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

/** Counts as a provider gives them. Anything but a number is taken as not given. */
export interface TokenCounts extends Partial<Record<keyof Billing, unknown>> {
  /** Cached tokens included, as the GenAI conventions count. */
  input?: unknown;
  /** In place of `input`, from a provider that counts cached tokens apart. */
  uncachedInput?: unknown;
  output?: unknown;
  cacheRead?: unknown;
  cacheWrite?: unknown;
  cacheWrite1h?: unknown;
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
  translatedId: string | undefined;
  model: string | undefined;
  inputTokens: number | undefined;
  outputTokens: number | undefined;
  cacheReadTokens: number | undefined;
  cacheWriteTokens: number | undefined;
  cacheWrite1hTokens: number | undefined;
  readonly billing: Billing = {};
  finishReason: string | undefined;

  /** The text of the first choice. */
  text = '';
  rewriteText: ((text: string) => void) | undefined;
  readonly toolCalls = new Map<string | number, ToolCall>();
  /** Text, reasoning and tool arguments together. */
  outputChars = 0;
  hasContent = false;
  hasReasoning = false;
  /** There is output that is not kept here and is not reasoning: an image, a hosted tool's work, another choice. */
  hasOtherOutput = false;
  /** How many pieces of it have come that are not text. */
  otherPieces = 0;
  /** The choices that have begun or are expected, and those of them that have not finished. */
  readonly #choices = new Set<number>();
  readonly #openChoices = new Set<number>();

  /** A finish reason or the terminal event has arrived. */
  complete = false;
  /** The terminal event has arrived, so not even usage will follow. */
  ended = false;
  /** The token limit cut the output. */
  truncated = false;
  /** The turn goes on elsewhere (a background job, a hosted or custom tool), so the text is not the final output. */
  unfinished = false;
  /** The finish reason says that the model called a tool. */
  announcesToolCall = false;
  /** The provider's error object, which ends the answer. */
  error: JsonObject | undefined;
  /** A failure that the answer itself shows, such as a refusal. */
  failure: LlmFailure | undefined;

  constructor(listener: AnswerListener = {}) {
    this.listener = listener;
  }

  /**
   * `write` puts a repaired text back into the parsed body that the text was read from. It is passed, not assigned,
   * as V8 keeps a function that is written into an assignment until a full collection, and the body with it.
   */
  setTextWriter(write: (text: string) => void): void {
    this.rewriteText = write;
  }

  identify(id: unknown, model: unknown): void {
    this.id ||= asString(id);
    this.model ||= asString(model);
  }

  countTokens(counts: TokenCounts): void {
    this.outputTokens = asNumber(counts.output) ?? this.outputTokens;
    this.cacheReadTokens = asNumber(counts.cacheRead) ?? this.cacheReadTokens;
    this.cacheWriteTokens = asNumber(counts.cacheWrite) ?? this.cacheWriteTokens;
    this.cacheWrite1hTokens = asNumber(counts.cacheWrite1h) ?? this.cacheWrite1hTokens;
    const uncached = asNumber(counts.uncachedInput);
    if (uncached === undefined) this.inputTokens = asNumber(counts.input) ?? this.inputTokens;
    else this.inputTokens = uncached + (this.cacheReadTokens ?? 0) + (this.cacheWriteTokens ?? 0);
    this.noteBilling(counts);
  }

  /** The latest word counts: a stream opens with the tier that was asked for, and ends with the one that served. */
  noteBilling(given: TokenCounts): void {
    const { billing } = this;
    for (const name of BILLED_COUNTS) {
      const count = asNumber(given[name]) ?? 0;
      if (count > 0) billing[name] = count;
    }
    const cost = asNumber(given.statedCost) ?? -1;
    if (cost >= 0 && cost <= MAX_STATED_COST) billing.statedCost = cost;
    if (typeof given.serviceTier !== 'string') return;
    const tier = serviceTierOf(given.serviceTier);
    if (tier) billing.serviceTier = tier;
    else if (billing.serviceTier) delete billing.serviceTier;
  }

  addText(text: unknown): void {
    if (typeof text !== 'string') return;
    this.text += text;
    this.listener.onText?.(text);
    this.#count(text);
  }

  addMark(mark: unknown): void {
    if (typeof mark === 'string' && mark) this.listener.onMark?.(mark);
  }

  addReasoning(text: unknown): void {
    if (this.#count(text)) this.hasReasoning = true;
  }

  /** Text that is counted but not kept, such as another choice's. */
  addOtherText(text: unknown): void {
    if (this.#count(text)) this.hasOtherOutput = true;
  }

  addOtherOutput(): void {
    this.hasContent = this.hasOtherOutput = true;
    this.otherPieces++;
  }

  #count(text: unknown): boolean {
    if (typeof text !== 'string' || text === '') return false;
    this.outputChars += text.length;
    this.hasContent = true;
    return true;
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

  /** The answer is not complete until this choice has finished. */
  beginChoice(choice: number): void {
    if (this.#choices.has(choice)) return;
    this.#choices.add(choice);
    this.#openChoices.add(choice);
    this.complete = this.ended;
  }

  get hasOpenChoice(): boolean {
    return this.#openChoices.size > 0;
  }

  finish(reason: unknown, choice = 0): void {
    if (typeof reason !== 'string' || reason === '') return;
    const { failure, truncated = false, unfinished = false, callsTools = false } = finishOf(reason);
    this.finishReason ??= reason;
    this.failure ??= failure;
    this.truncated ||= truncated;
    this.unfinished ||= unfinished;
    this.announcesToolCall ||= callsTools;
    this.#choices.add(choice);
    this.#openChoices.delete(choice);
    this.complete = !this.hasOpenChoice;
  }

  end(): void {
    this.complete = true;
    this.ended = true;
  }

  /** The refusal's own words are part of the answer, so they stay out of the message. */
  refuse(): void {
    this.failure ??= REFUSED;
  }

  get receivedTokens(): number {
    const estimate = Math.ceil(this.outputChars / CHARS_PER_TOKEN);
    // Until the end, a provider's count is only what it knew when the stream opened.
    if (!this.complete) return Math.max(estimate, this.hasContent ? (this.outputTokens ?? 1) : 0);
    return this.outputTokens ?? estimate;
  }
}
