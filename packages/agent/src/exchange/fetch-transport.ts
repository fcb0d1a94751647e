import { classifyThrown, createFailure } from '@faultscope/core';
import type { Attempt, Target, Transport } from '../call/attempt.ts';
import type { Call } from '../call/call.ts';
import { sleepUntil } from '../call/sleep.ts';
import { Watchdog } from '../call/watchdog.ts';
import { owesNoAnswer } from '../inspect/read-answer.ts';
import type { LlmRequest } from '../intercept/llm-request.ts';
import { Caller } from './caller.ts';
import type { Exchange } from './exchange.ts';
import { type FinalFailure, failOpenBody, type ResendContext, sealFailure } from './final-failure.ts';
import { readError } from './read-error.ts';
import { readJson } from './read-json.ts';
import { readStream } from './read-stream.ts';
import { relayedResponse } from './relayed-response.ts';
import { announcedTimeoutMs, markedWindow } from './sdk-resends.ts';
import { UpstreamBody } from './upstream-body.ts';

const REQUEST_ID_HEADERS = ['x-request-id', 'request-id', 'apim-request-id', 'x-amzn-requestid', 'cf-ray'];
const SDK_TIMEOUT = createFailure('timeout', 'client_timeout', "The client's timeout passed before the answer came");

export function requestIdOf(headers: Headers): string | undefined {
  for (const name of REQUEST_ID_HEADERS) {
    const id = headers.get(name);
    if (id) return id.slice(0, 128);
  }
  return undefined;
}

/** Makes a call's attempts over fetch. One call can span several of the app's fetches, as an SDK resends after its own timeout. */
export class FetchTransport implements Transport {
  readonly #call: Call;
  readonly #resendContext: ResendContext;
  readonly #exchanges: Exchange[] = [];
  #request: LlmRequest;
  #caller: Caller;

  constructor(call: Call, request: LlmRequest, pending: PromiseWithResolvers<Response>, resendContext: ResendContext) {
    this.#call = call;
    this.#request = request;
    this.#caller = new Caller(request, pending);
    this.#resendContext = resendContext;
  }

  async send(attempt: Attempt): Promise<void> {
    const caller = this.#caller;
    const { timeouts, startedAt } = this.#call;
    // Once the app has a body, it can also leave by cancelling that, which its own signal would not show.
    const watchdog =
      timeouts || caller.outlet ? new Watchdog(timeouts ?? {}, startedAt, this.#request.streaming) : undefined;
    try {
      const exchange = await this.#fetch(attempt, caller, watchdog);
      if (exchange) await this.#read(exchange);
    } finally {
      watchdog?.stop();
    }
    const namedItsFailure = attempt.answer.error || (attempt.status ?? 0) >= 300;
    if (watchdog?.expired && !attempt.answer.complete && !namedItsFailure) attempt.failure = watchdog.expired;

    const { left } = caller;
    if (!left || attempt.answer.complete || attempt.answer.error) return;

    attempt.endedAt = left.at;
    attempt.deliver = () => this.#failWith({ error: left.reason });
    attempt.cancelled = !left.timedOut;
    attempt.failure = attempt.cancelled ? undefined : SDK_TIMEOUT;
    if (await this.#awaitResend()) Object.assign(attempt, { cancelled: false, failure: SDK_TIMEOUT });
  }

  async waitUntil(time: number): Promise<boolean> {
    do {
      const caller = this.#caller;
      if (!caller.left && (await sleepUntil(time, (interrupt) => Object.assign(caller, { interrupt })))) return true;
    } while (await this.#awaitResend());
    return false;
  }

  deadline(): number {
    const { left, outlet, startedAt } = this.#caller;
    if (left) return left.at;
    return outlet ? Number.POSITIVE_INFINITY : startedAt + announcedTimeoutMs(this.#request);
  }

  leftAt(): number | undefined {
    return this.#caller.left?.at;
  }

  /** Hands the app its result. Whatever has gone wrong in the agent, the app's promise settles. */
  deliver(attempt: Attempt | undefined): void {
    try {
      if (!attempt?.deliver) throw new TypeError('faultscope: the call ended with no result');
      attempt.deliver();
    } catch (error) {
      this.#caller.fail(error);
    }
  }

  async #fetch(attempt: Attempt, caller: Caller, watchdog: Watchdog | undefined): Promise<Exchange | undefined> {
    const call = this.#call;
    const request = this.#request;
    caller.interrupt = () => watchdog?.abort(caller.left?.reason);
    if (caller.left) caller.interrupt();
    let response: Response;
    try {
      response = await this.#sendTo(attempt.target, watchdog);
    } catch (error) {
      attempt.deliver = () => this.#failWith({ error });
      Object.assign(attempt, classifyThrown(error, Date.now()));
      return undefined;
    }
    // Until the body has been touched, the response can be handed on just as it came.
    attempt.deliver = () => this.#caller.respond(response);
    const { status, headers } = response;
    attempt.status = status;
    attempt.requestId = requestIdOf(headers);
    const body = new UpstreamBody(response);
    attempt.discard = body.cancel;
    caller.interrupt = body.cancel;
    if (caller.left) body.cancel();
    const { outgoing } = attempt.target;
    attempt.answer.onResponse = outgoing?.onResponse;
    const exchange: Exchange = {
      call,
      attempt,
      caller,
      callerFormat: request.endpoint.format,
      format: outgoing?.format ?? request.endpoint.format,
      translation: outgoing?.translate?.(attempt.answer),
      response,
      head: { url: (outgoing ?? request).url.href, status, headers },
      body,
      watchdog,
      failWith: (failure) => this.#failWith(failure, attempt),
    };
    this.#exchanges.push(exchange);
    return exchange;
  }

  #sendTo({ outgoing }: Target, watchdog: Watchdog | undefined): Promise<Response> | Response {
    const { runtime, span } = this.#call;
    const { input, init, signal, refusal, sent } = this.#request;
    this.#request.sent = undefined;
    if (sent) return sent.response;
    if (refusal) return Response.json({ error: { type: 'invalid_request_error', message: refusal } }, { status: 400 });
    if (outgoing)
      return runtime.send(span, outgoing.url.href, { ...outgoing.init, signal: watchdog?.signal ?? signal });
    return runtime.send(span, input, watchdog ? { ...init, signal: watchdog.signal } : init);
  }

  #read(exchange: Exchange): Promise<void> {
    const { ok, headers } = exchange.response;
    if (!ok) return readError(exchange);
    const streamed =
      (this.#request.streaming && !owesNoAnswer(exchange.head)) ||
      headers.get('content-type')?.includes('event-stream');
    return streamed ? readStream(exchange) : readJson(exchange);
  }

  #failWith(failure: FinalFailure, attempt?: Attempt): void {
    const caller = this.#caller;
    if (caller.left) return;
    if (caller.outlet && failure.response && attempt?.failure) {
      failOpenBody(caller, this.#request, failure, attempt.failure);
      return;
    }
    const response = this.#call.enforcing
      ? sealFailure(this.#request, failure, this.#resendContext)
      : failure.response && relayedResponse(failure.response, failure.bytes);
    if (response) caller.respond(response);
    else caller.fail('error' in failure ? failure.error : undefined);
  }

  /** After an abort, waits to see whether the SDK resends, which shows that the abort was its timeout. */
  #awaitResend(): Promise<boolean> | false {
    const { left, outlet } = this.#caller;
    const window = left?.aborted && !(outlet && this.#request.streaming) && markedWindow(this.#request);
    if (!window) return false;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const onResend = (resend: LlmRequest): Promise<Response> | undefined => {
      resolve(true);
      if (!this.#call.enforcing) return undefined;
      const pending = Promise.withResolvers<Response>();
      this.#request = resend;
      this.#caller = new Caller(resend, pending);
      for (const exchange of this.#exchanges) exchange.caller = this.#caller;
      return pending.promise;
    };
    this.#resendContext.ledger.expect(this.#request, window, onResend, () => resolve(false));
    return this.#call.runtime.holdFlushFor(promise);
  }
}
