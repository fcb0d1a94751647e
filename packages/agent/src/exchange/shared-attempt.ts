import { classifyThrown } from '@faultscope/core';
import type { Attempt } from '../call/attempt.ts';
import type { Call } from '../call/call.ts';
import { type LlmRequest, secretsOf } from '../intercept/llm-request.ts';
import { requestIdOf } from './fetch-transport.ts';
import { type FinalFailure, finalResponse, replay } from './final-failure.ts';
import { readError } from './read-error.ts';
import { relayedResponse } from './relayed-response.ts';
import { UpstreamBody } from './upstream-body.ts';

/** One run of a function given to `callWithRetry`. A fetch inside it is that attempt, so nothing beneath may retry it. */
export class SharedAttempt {
  /** False once the function has returned: a fetch that it left behind is a call of its own. */
  active = true;
  readonly #call: Call;
  readonly #attempt: Attempt;
  #failed: { request: LlmRequest; failure: FinalFailure } | undefined;

  constructor(call: Call, attempt: Attempt) {
    this.#call = call;
    this.#attempt = attempt;
  }

  async fetch(request: LlmRequest): Promise<Response> {
    const isResend =
      this.#failed?.request.text === request.text && this.#failed.request.credential === request.credential;
    const failure = isResend && this.#call.enforcing && this.#failed ? this.#failed.failure : await this.#send(request);
    if (failure instanceof Response) return failure;
    this.#failed = { request, failure };
    return replay(
      failure,
      this.#call.enforcing
        ? finalResponse(failure, 1)
        : failure.response && relayedResponse(failure.response, failure.bytes),
    );
  }

  async #send(request: LlmRequest): Promise<Response | FinalFailure> {
    const attempt = this.#attempt;
    const { runtime, span, subject } = this.#call;
    subject.body = request.body;
    subject.secrets.push(() => secretsOf(request));
    attempt.failure = undefined;
    let response: Response;
    try {
      response = await runtime.send(span, request.input, request.init);
    } catch (error) {
      if (!request.signal?.aborted) Object.assign(attempt, classifyThrown(error, Date.now()));
      return { error };
    }
    const { status, headers } = response;
    Object.assign(attempt, { status, requestId: requestIdOf(headers), sent: true });
    if (response.ok) return response;
    const { promise, resolve } = Promise.withResolvers<FinalFailure>();
    await readError({
      attempt,
      response,
      head: { url: request.url.href, status, headers },
      body: new UpstreamBody(response),
      failWith: resolve,
    });
    attempt.deliver?.();
    return promise;
  }
}
