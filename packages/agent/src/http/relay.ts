// Carries one attempt's stream into the app's message, whole events at a time.
import { createFailure, type JsonObject, type LlmFailure } from '@faultscope/core';
import { framesOf } from '../formats/frames.ts';
import { FORMATS } from '../formats/index.ts';
import { frameBytes, type WireFormat } from '../formats/wire-format.ts';
import { canCheckSeam, Seam } from '../inspect/seam.ts';
import type { Timer } from '../model/clock.ts';
import type { Exchange } from './exchange.ts';
import { type Frame, Hold } from './hold.ts';
import type { Message, Resumption } from './message.ts';
import type { ResponseBody } from './response-body.ts';

const MAX_HELD_BYTES = 8 * 2 ** 20;
const MAX_CONTINUATIONS = 2;

export const NOT_JOINED: LlmFailure = {
  ...createFailure(
    'stream_interrupted',
    'not_joined',
    'The stream was cut, and a new answer did not fit what had been delivered',
  ),
  transient: false,
};

export class Relay {
  /** Some of this attempt's frames have gone out. */
  hasDelivered = false;
  readonly #exchange: Exchange;
  readonly #body: ResponseBody;
  readonly #message: Message;
  readonly #format: WireFormat;
  readonly #hold: Hold;
  /** Frames that are to go out together, at the end of the present chunk. */
  #ready: Uint8Array[] = [];
  /** Nothing is held any more but the opening. */
  #isFlowing: boolean;
  #hasEvents = true;
  #limit: Timer | undefined;
  #join: { rewrite(event: JsonObject): JsonObject[]; seam?: Seam; tool?: string } | undefined;
  #outputChars = 0;

  constructor(exchange: Exchange, body: ResponseBody, takesKeepAlives: () => boolean) {
    const { caller, clock, attempt, earlier, translation, holding } = exchange;
    const { message } = caller;
    const { resumption } = message;
    this.#exchange = exchange;
    this.#body = body;
    this.#message = message;
    this.#format = FORMATS[caller.request.format];
    this.#hold = new Hold(clock, !this.#format.streaming?.hasNoComments, (keepAlive) => {
      this.flush();
      if (!this.#format.framing && takesKeepAlives()) body.write(keepAlive);
    });
    this.#isFlowing = holding.what === 'nothing' || holding.what === 'opening';
    if (!resumption || !message.splice) return;

    const seam = 'text' in resumption ? new Seam(resumption.text, attempt.isPrefilled === true) : undefined;
    const passText = (delta: string): string => {
      const text = seam?.pass(delta) ?? '';
      attempt.textForApp += text;
      return text;
    };
    attempt.textForApp = message.text;
    const rewrite = message.splice.join({ passText, earlier, isAtHome: !translation && !attempt.target.foreign });
    this.#join = { rewrite, seam, tool: 'tool' in resumption ? resumption.tool : undefined };
  }

  /** The frames are not the provider's own. */
  get rewrites(): boolean {
    return Boolean(this.#exchange.translation || this.#join);
  }

  /** Whether this attempt has shown that it does not finish the message that it was to. */
  get hasStrayed(): boolean {
    const { answer } = this.#exchange;
    const { seam, tool } = this.#join ?? {};
    if (!this.#join) return false;
    const [first] = answer.toolCalls.values();
    if (answer.hasOtherOutput || answer.failure || !this.#hasEvents) return true;
    if (seam) return seam.holds === false;
    return first?.name ? first.name !== tool : answer.complete;
  }

  /** Takes a frame in the app's format, once the answer has been read up to it. */
  add(given: Frame, isKeepAlive = false): void {
    const { answer, attempt, holding, clock } = this.#exchange;
    const hasCall = answer.toolCalls.size > 0;
    const isOpening = holding.what !== 'nothing' && !this.hasDelivered && attempt.firstContentAt === undefined;
    const isHeld = isOpening || (!this.#isFlowing && (hasCall || holding.what === 'answer'));
    for (const frame of this.#rewritten(given, isKeepAlive)) {
      if (!isHeld && answer.outputChars > this.#outputChars) this.#message.outputAt = clock.now();
      // Events that no join will need are not kept, as they take several times the room of their bytes.
      if (isHeld) this.#hold.add(isOpening ? frame : { bytes: frame.bytes }, isKeepAlive);
      else this.#release(frame);
    }
    this.#outputChars = answer.outputChars;
    if (!isHeld) this.#message.text = attempt.textForApp ?? answer.text;
    else if (this.#hold.bytes > MAX_HELD_BYTES) {
      // Once this opening has gone out, no second attempt may write beside it.
      if (isOpening) this.#exchange.onContent();
      this.flow();
    } else if (!isOpening && !this.#limit) {
      const forMs = holding.forMs(clock.now(), this.#message.outputAt);
      if (Number.isFinite(forMs)) this.#limit = clock.after(forMs, () => this.flow());
    }
  }

  /** Writes what is ready. */
  flush(): void {
    const [first, second] = this.#ready;
    if (first) this.#body.write(second ? Buffer.concat(this.#ready) : first);
    this.#ready = [];
  }

  /** Lets go of what is held, and holds no more. After that a cut cannot be mended. */
  flow(): void {
    if (this.hasStrayed) return;
    this.#isFlowing = true;
    this.#limit?.cancel();
    this.#release();
    this.flush();
  }

  /** Keeps what is held, for the app to get only if no other attempt follows. */
  stop(): void {
    this.#hold.stop();
    this.#limit?.cancel();
    const { answer } = this.#exchange;
    if (answer.complete) this.#join?.seam?.end();
    if (this.#join) answer.translatedId = this.#message.id;
  }

  /** The stream does not come as events, so it can be neither finished nor used to finish another. */
  lacksEvents(): void {
    this.#hasEvents = false;
  }

  /** How the message could be finished, now that this attempt has been cut. */
  resumption(): Resumption | undefined {
    const { answer, holding, expectations } = this.#exchange;
    const { splice, text, continuations } = this.#message;
    if (
      this.#isFlowing ||
      !this.#hasEvents ||
      !splice?.canJoin() ||
      answer.hasOtherOutput ||
      (expectations.choices ?? 1) > 1
    )
      return undefined;
    const [call] = answer.toolCalls.values();
    if (call?.name) return { tool: call.name };
    const mayContinue = holding.continues && !expectations.json && continuations < MAX_CONTINUATIONS;
    return mayContinue && canCheckSeam(text) ? { text } : undefined;
  }

  #rewritten(frame: Frame, isKeepAlive: boolean): Frame[] {
    const { answer } = this.#exchange;
    const { streaming } = this.#format;
    if (!this.#join || !streaming || !frame.event || isKeepAlive) return [frame];
    const events = this.#join.rewrite(frame.event);
    if (answer.complete || answer.toolCalls.size > 0) this.#join.seam?.end();
    if (this.hasStrayed) return [];
    return events.map((event) => ({ event, bytes: frameBytes(this.#format, streaming.frame(event)) }));
  }

  /** Sends what is held, and then `frame`. */
  #release(frame?: Frame): void {
    const message = this.#message;
    if (this.#hold.bytes > 0) for (const held of this.#hold.take()) this.#send(held);
    if (frame) this.#send(frame);
    message.id ??= this.#exchange.answer.translatedId ?? this.#exchange.answer.id;
  }

  #send({ bytes, event }: Frame): void {
    if (event) this.#message.splice?.sent(event);
    this.#ready.push(bytes);
    this.hasDelivered = true;
  }

  /** Frames that one of our writers gave. */
  addWritten(text: string): void {
    for (const { frame, event } of framesOf(this.#format, text))
      this.add({ bytes: frameBytes(this.#format, frame), event });
  }
}
