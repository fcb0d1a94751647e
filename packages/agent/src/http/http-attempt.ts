import { classifyThrown, type RateLimit, readRateLimits } from '@faultscope/core';
import type { AttemptTimer } from '../engine/attempt-timer.ts';
import type { CallSpec, Engine } from '../engine/call-spec.ts';
import { type AttemptPlan, CLIENT_TIMEOUT } from '../engine/transport.ts';
import { Answer, type AnswerListener } from '../formats/answer.ts';
import { FORMATS } from '../formats/index.ts';
import { rememberForeignMark } from '../formats/translation/foreign-marks.ts';
import { type AnswerTranslation, translateAnswer } from '../formats/translation/translate-answer.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import { isRawOutput, owesNoAnswer } from '../inspect/read-answer.ts';
import type { AttemptFacts } from '../model/attempt.ts';
import type { Fetch, LlmRequest } from '../model/request.ts';
import type { AppFetch } from './app-fetch.ts';
import type { Exchange, Reading } from './exchange.ts';
import { readError } from './read-error.ts';
import { readJson } from './read-json.ts';
import { readRaw } from './read-raw.ts';
import { readStream } from './read-stream.ts';
import { withCredential } from './recognise-request.ts';
import { errorReply, thrownReply } from './reply.ts';
import { UpstreamBody } from './upstream-body.ts';

const REQUEST_ID_HEADERS = ['x-request-id', 'request-id', 'apim-request-id', 'x-amzn-requestid', 'cf-ray'];

const MAX_REFUSAL_BYTES = 4096;
const MAX_CHOICES = 128;
const UTF8 = new TextDecoder();

export function requestIdOf(headers: Headers): string | undefined {
  for (const name of REQUEST_ID_HEADERS) {
    const id = headers.get(name);
    if (id) return id;
  }
  return undefined;
}

/** What all attempts of one send share. */
export interface HttpSend {
  readonly app: AppFetch;
  readonly spec: CallSpec;
  readonly engine: Engine;
  readonly fetch: Fetch;
}

/** One request to one target, from sending it to the verdict on its answer. */
export class HttpAttempt {
  /** How long its headers took. */
  headersMs: number | undefined;
  readonly #send: HttpSend;
  readonly #plan: AttemptPlan;
  readonly #request: LlmRequest;
  readonly #timer: AttemptTimer | undefined;
  #response: Response | undefined;
  #rateLimits: RateLimit[] | undefined;
  #answer: Answer | undefined;

  constructor(send: HttpSend, plan: AttemptPlan, timer: AttemptTimer | undefined) {
    this.#send = send;
    this.#plan = plan;
    const request = plan.target.request ?? send.app.request;
    this.#request = plan.key ? withCredential(request, plan.key.credential) : request;
    this.#timer = timer;
  }

  facts(): AttemptFacts {
    const response = this.#response;
    const requestId = response && requestIdOf(response.headers);
    return {
      request: this.#request,
      status: response?.status,
      requestId,
      rateLimits: this.#rateLimits,
      answer: this.#answer,
    };
  }

  async run(): Promise<Reading> {
    try {
      return { ...this.#overruled(await this.#exchange()), ...this.facts() };
    } finally {
      this.#timer?.reached('end');
    }
  }

  /** A body that our timer or the app broke off says nothing about the provider. */
  #overruled(reading: Reading): Reading {
    const { left } = this.#send.app;
    if (this.#answer?.complete || this.#answer?.error) return reading;
    if (left) {
      reading.output.discard?.();
      const output = thrownReply(left.reason);
      return left.timedOut
        ? { ...reading, kind: 'failure', failure: CLIENT_TIMEOUT, output }
        : { ...reading, kind: 'cancelled', output };
    }
    const expired = this.#response?.ok === false ? undefined : this.#timer?.expired;
    return expired ? { ...reading, kind: 'failure', failure: expired } : reading;
  }

  async #exchange(): Promise<Reading> {
    const { app, engine } = this.#send;
    const startedAt = engine.clock.now();
    app.onLeave(() => this.#timer?.abort(app.left?.reason));
    try {
      this.#response = await this.#fetch();
    } catch (error) {
      const { failure, sent } = classifyThrown(error, Date.now());
      return { kind: 'failure', failure, unsent: !sent, output: thrownReply(error) };
    }
    this.headersMs = engine.clock.now() - startedAt;
    this.#timer?.reached('headers');
    return this.#read(this.#response);
  }

  #fetch(): Promise<Response> | Response {
    const { input, init, refusal } = this.#request;
    if (refusal) return Response.json({ error: { type: 'invalid_request_error', message: refusal } }, { status: 400 });
    return this.#send.fetch(input, { ...init, signal: this.#timer?.signal ?? this.#send.app.request.signal });
  }

  async #read(response: Response): Promise<Reading> {
    const { app, spec, engine } = this.#send;
    const { provider } = this.#plan.target;
    const { status, headers } = response;
    const head = { url: this.#request.url.href, status, headers, provider, rules: engine.rules };
    const upstream = new UpstreamBody(response, this.#timer);
    app.onLeave(upstream.cancel);
    this.#rateLimits = readRateLimits(headers, provider, Date.now());
    if (!response.ok) {
      const error = await readError({ response, head, upstream }, engine.clock);
      const refusal =
        head.status === 400 || head.status === 422
          ? UTF8.decode(error.bytes.subarray(0, MAX_REFUSAL_BYTES))
          : undefined;
      return { kind: 'failure', failure: error.failure, refusal, output: errorReply(error) };
    }

    this.#plan.onAnswering(this.#rateLimits);
    const format = FORMATS[this.#request.format];
    const { responseHeaders } = this.#plan.target;
    const translation = this.#translate();
    this.#answer = translation?.answer ?? new Answer(this.#listener(format));
    // A request that has moved may have lost settings that its target refuses, so the answer is not held to them.
    const hasMoved = this.#plan.target.key !== spec.target.key;
    const expectations = hasMoved ? { ...spec.expectations, toolChoice: undefined, choices: 1 } : spec.expectations;
    const choices = Math.min(expectations.choices ?? 1, MAX_CHOICES);
    for (let choice = 1; choice < choices; choice++) this.#answer.beginChoice(choice);
    const streamType = FORMATS[app.request.format].framing?.contentType ?? 'text/event-stream';
    const contentType = app.request.streaming ? streamType : 'application/json';
    const exchange: Exchange = {
      app,
      response,
      head,
      upstream,
      timer: this.#timer,
      format,
      answer: this.#answer,
      translation,
      translate: () => this.#translate(),
      headers: translation
        ? { ...responseHeaders, 'content-type': contentType, 'content-encoding': null }
        : responseHeaders,
      policy: spec.policy,
      expectations,
      clock: engine.clock,
      warnings: engine.warnings,
    };
    if (isRawOutput(spec.operation, head)) return readRaw(exchange);
    const streamed =
      (app.request.streaming && !owesNoAnswer(head)) || head.headers.get('content-type')?.includes('event-stream');
    return streamed ? readStream(exchange) : readJson(exchange);
  }

  /** What a later turn of the conversation will need to know about this answer. */
  #listener({ rememberForeignAnswer, rememberOwnAnswer }: WireFormat): AnswerListener {
    if (this.#plan.target.foreign) return { onFinished: rememberForeignAnswer, onMark: rememberForeignMark };
    return this.#send.spec.route ? { onFinished: rememberOwnAnswer } : {};
  }

  #translate(): AnswerTranslation | undefined {
    const { format, body } = this.#send.app.request;
    const { codec } = FORMATS[format];
    return codec && format !== this.#request.format ? translateAnswer(codec, body, this.#plan.target.model) : undefined;
  }
}
