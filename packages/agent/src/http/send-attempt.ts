// One request to one target, from sending it to the verdict on its answer.
import { classifyThrown, readRateLimits } from '@faultscope/core';
import { CLIENT_TIMEOUT } from '../clients/caller.ts';
import type { Timeouts } from '../config/options.ts';
import type { CallPolicy } from '../config/policy.ts';
import type { Scope } from '../config/scope.ts';
import type { Settings } from '../config/settings.ts';
import { Answer } from '../formats/answer.ts';
import type { AnswerMemory } from '../formats/earlier-answers.ts';
import { FORMATS } from '../formats/index.ts';
import { ownErrorResponse } from '../formats/own-error.ts';
import { mintId } from '../formats/translation/mint-id.ts';
import { translateAnswer } from '../formats/translation/translate-answer.ts';
import { isRawOutput, isStream, owesNoAnswer } from '../inspect/read-answer.ts';
import type { Limits } from '../limits/limits.ts';
import type { Attempt, AttemptResult, AttemptWatch } from '../model/attempt.ts';
import type { Clock } from '../model/clock.ts';
import type { CallTrace } from '../model/report.ts';
import type { Expectations, Fetch, LlmRequest } from '../model/request.ts';
import type { Target } from '../model/target.ts';
import type { Warnings } from '../model/warnings.ts';
import { errorResult, thrownResult } from './app-result.ts';
import { AttemptTimer } from './attempt-timer.ts';
import { continuation } from './continuation.ts';
import type { Exchange } from './exchange.ts';
import type { AppResult, FetchCaller } from './fetch-caller.ts';
import { GATEWAY_HEADER, withLabels } from './gateway-headers.ts';
import { holdingOf } from './holding.ts';
import { readError } from './read-error.ts';
import { readJson } from './read-json.ts';
import { readRaw } from './read-raw.ts';
import { readStream } from './read-stream.ts';
import { withCredential } from './recognise-request.ts';
import { unseenTimeouts } from './unseen-timeouts.ts';
import { UpstreamBody } from './upstream-body.ts';

/** What an attempt needs to know of its call. */
export interface HttpCall {
  readonly scope: Scope;
  readonly policy: CallPolicy;
  readonly target: Target;
  readonly route?: object;
  readonly expectations: Expectations;
  readonly attempts: readonly Attempt[];
  readonly open?: { trace: CallTrace };
  readonly parts: {
    settings: Settings;
    fetch: Fetch;
    clock: Clock;
    memory: { answers: AnswerMemory; limits: Limits };
    sink: { warnings: Warnings };
  };
}

const REQUEST_ID_HEADERS = ['x-request-id', 'request-id', 'apim-request-id', 'x-amzn-requestid', 'cf-ray'];
const MAX_REFUSAL_BYTES = 4096;
const MAX_CHOICES = 128;

export function requestIdIn(headers: Headers): string | undefined {
  for (const name of REQUEST_ID_HEADERS) {
    const id = headers.get(name);
    if (id) return id;
  }
  return undefined;
}

export function sendRequest({ parts, open }: HttpCall, request: LlmRequest, signal?: AbortSignal): Promise<Response> {
  const { input, init, refusal: message } = request;
  if (message)
    return Promise.resolve(ownErrorResponse(request.format, { status: 400, code: 'invalid_request_error', message }));
  const send = (): Promise<Response> => parts.fetch(input, { ...init, signal });
  return open ? open.trace.asParent(send) : send();
}

export async function sendAttempt(
  call: HttpCall,
  caller: FetchCaller,
  attempt: Attempt,
  timeouts: Timeouts | undefined,
  watch: AttemptWatch,
): Promise<AttemptResult<AppResult>> {
  const { clock, settings, memory } = call.parts;
  const { request: own = caller.request, provider } = attempt.target;
  const keyed = attempt.key ? withCredential(own, attempt.key.credential) : own;
  const resumption = caller.body && caller.message.resumption;
  const request =
    resumption && 'text' in resumption
      ? continuation(keyed, attempt, resumption.text, memory.answers.of(caller.request.credential))
      : keyed;
  const timer = new AttemptTimer(clock, timeouts, request.streaming, unseenTimeouts(caller, attempt, call.attempts));
  attempt.request = request;
  attempt.abort = timer.abort;
  caller.givenOnAbort = undefined;
  const onContent = (): void => {
    attempt.firstContentAt = clock.now();
    timer.reached('content');
    watch.content();
  };
  let result: AttemptResult<AppResult>;
  try {
    const host = memory.limits.hosts.get(request.url.origin);
    const sent = host.isGateway ? withLabels(request, call.policy, call.scope, call.open?.trace) : request;
    const response = await sendRequest(call, sent, timer.signal);
    const { status, headers } = response;
    host.isGateway = attempt.viaGateway = headers.has(GATEWAY_HEADER);
    const head = { url: request.url.href, status, headers, provider, rules: settings.rules, receivedAt: clock.date() };
    const rateLimits = readRateLimits(headers, provider, head.receivedAt);
    Object.assign(attempt, { status, rateLimits, requestId: requestIdIn(headers), headersAt: clock.now() });
    timer.reached('headers');
    const upstream = new UpstreamBody(response);
    attempt.abort = upstream.cancel;
    if (attempt.lost || caller.left) upstream.cancel();
    if (response.ok) {
      watch.answering(rateLimits);
      result = await readAnswer(call, request, { caller, attempt, response, head, upstream, timer, onContent });
    } else {
      const error = await readError({ response, head, upstream }, clock);
      const refusal = status === 400 || status === 422 ? error.bytes.toString('utf8', 0, MAX_REFUSAL_BYTES) : undefined;
      result = { kind: 'failure', failure: error.failure, refusal, output: errorResult(error) };
    }
  } catch (error) {
    // Once there is a response, whatever throws is a fault of ours.
    if (attempt.status !== undefined) throw error;
    const { failure, sent } = classifyThrown(error, clock.date());
    result = { kind: 'failure', failure, unsent: !sent, output: thrownResult(error) };
  } finally {
    timer.reached('end');
  }
  return attempt.lost ? result : caller.endAttempt(overruled(result, attempt, caller, timer));
}

/** A body that our timer or the app broke off says nothing about the provider. */
function overruled(
  result: AttemptResult<AppResult>,
  { answer, status = 200 }: Attempt,
  { left }: FetchCaller,
  { expired }: AttemptTimer,
): AttemptResult<AppResult> {
  if (answer instanceof Answer && (answer.complete || answer.error)) return result;
  if (!left) return expired && status < 300 ? { ...result, kind: 'failure', failure: expired } : result;
  result.output.discard?.();
  const output = thrownResult(left.reason);
  return left.timedOut
    ? { ...result, kind: 'failure', failure: CLIENT_TIMEOUT, output }
    : { kind: 'cancelled', output };
}

function readAnswer(
  call: HttpCall,
  request: LlmRequest,
  given: Pick<Exchange, 'caller' | 'attempt' | 'response' | 'head' | 'upstream' | 'timer' | 'onContent'>,
): Promise<AttemptResult<AppResult>> {
  const { caller, attempt, head } = given;
  const { target } = attempt;
  const { clock, memory, sink } = call.parts;
  const asked = caller.request;
  const [format, appFormat] = [FORMATS[request.format], FORMATS[asked.format]];
  const earlier = memory.answers.of(asked.credential);
  const translate: Exchange['translate'] = () =>
    appFormat.codec && target.toolNames
      ? translateAnswer(appFormat.codec, asked.body, target.model, earlier, target.toolNames)
      : undefined;
  const translation = translate();
  // A later turn of the conversation may need to know this answer's ids and signatures.
  const answer =
    translation?.answer ??
    new Answer({
      onFinished: call.route && ((whole) => format.rememberAnswer?.(whole, earlier, target.foreign === true)),
      onMark: target.foreign ? earlier.rememberForeignMark : undefined,
    });
  attempt.answer = answer;
  // A request that has moved may have lost settings that its target refuses, so the answer is not held to them.
  const hasMoved = target.key !== call.target.key;
  const expectations = hasMoved ? { ...call.expectations, toolChoice: undefined, choices: 1 } : call.expectations;
  for (let choice = 1; choice < Math.min(expectations.choices ?? 1, MAX_CHOICES); choice++) answer.beginChoice(choice);

  const { requestIdHeader, framing } = appFormat;
  // The app's SDK shows a request id, which must find the call, and not every provider gives one.
  if (hasMoved && requestIdHeader) attempt.requestId ??= mintId('req');
  const contentType = asked.streaming ? (framing?.contentType ?? 'text/event-stream') : 'application/json';
  const headers = target.responseHeaders && {
    ...target.responseHeaders,
    ...(requestIdHeader && { [requestIdHeader]: attempt.requestId ?? null }),
    ...(translation && { 'content-type': contentType }),
  };
  const { policy } = call;
  const mayRepeat =
    !(policy.sideEffects ?? expectations.sideEffects) && policy.retry?.maxAttempts !== 1 && !attempt.viaGateway;
  const exchange = {
    ...given,
    format,
    answer,
    translation,
    translate,
    headers,
    policy,
    expectations,
    earlier,
    host: memory.limits.hosts.get(request.url.origin),
    holding: holdingOf(policy, call.scope.client, caller.startedAt, mayRepeat),
    clock,
    warnings: sink.warnings,
  };
  if (isRawOutput(asked.operation, head)) return readRaw(exchange);
  const streamed = asked.streaming ? isStream(head) || !owesNoAnswer(head) : isStream(head) && !translation;
  return streamed ? readStream(exchange) : readJson(exchange);
}
