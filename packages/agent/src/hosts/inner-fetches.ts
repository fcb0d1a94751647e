import { type AppRules, classifyThrown, isPermanent } from '@faultscope/core';
import { resendNumber } from '../clients/clients.ts';
import { requestIdOf } from '../http/http-attempt.ts';
import { readError } from '../http/read-error.ts';
import { relayedResponse } from '../http/relayed-response.ts';
import { NO_RESEND } from '../http/reply.ts';
import { UpstreamBody } from '../http/upstream-body.ts';
import type { AttemptFacts, Failed } from '../model/attempt.ts';
import type { Clock } from '../model/clock.ts';
import type { Fetch, LlmRequest } from '../model/request.ts';
import type { EnclosingAttempt } from './scope.ts';

/** One fetch that the function made. `give` returns its response, or throws what fetch threw. */
export interface InnerFetch {
  facts: AttemptFacts;
  failed?: Failed;
  give(): Response;
}

/** The fetches of one run of a function given to `callWithRetry`. Each is an attempt of that call, and gets no retries of its own. */
export class InnerFetches implements EnclosingAttempt {
  active = true;
  last: InnerFetch | undefined;
  /** Failures that the client inside answered with a resend. */
  readonly resent: (AttemptFacts & Failed)[] = [];
  readonly appRules: AppRules;
  readonly #call: { fetch: Fetch; clock: Clock; enforcing: boolean; strict: boolean };

  constructor(call: { fetch: Fetch; clock: Clock; enforcing: boolean; strict: boolean }, appRules: AppRules) {
    this.appRules = appRules;
    this.#call = call;
  }

  async fetch(request: LlmRequest): Promise<Response> {
    const { last } = this;
    const { enforcing, strict } = this.#call;
    const earlier = last?.facts.request;
    if (
      last?.failed &&
      !request.sendsOnce &&
      earlier?.text === request.text &&
      earlier.credential === request.credential
    ) {
      // The next run of the function takes the place of a marked resend.
      if (enforcing && (strict || isPermanent(last.failed.failure) || resendNumber(request))) return last.give();
      this.resent.push({ ...last.facts, ...last.failed });
    }
    const made = await this.#send(request);
    this.last = made;
    return made.give();
  }

  async #send(request: LlmRequest): Promise<InnerFetch> {
    let response: Response;
    try {
      response = await this.#call.fetch(request.input, request.init);
    } catch (error) {
      const { failure, sent } = classifyThrown(error, Date.now());
      const give = (): never => {
        throw error;
      };
      return {
        facts: { request },
        failed: request.signal?.aborted ? undefined : { kind: 'failure', failure, unsent: !sent },
        give,
      };
    }
    const { status, headers } = response;
    const facts = { request, status, requestId: requestIdOf(headers) };
    if (response.ok) return { facts, give: () => response };
    const head = { ...this.appRules, url: request.url.href, status, headers };
    const { bytes, failure } = await readError(
      { response, head, upstream: new UpstreamBody(response) },
      this.#call.clock,
    );
    const give = (): Response => relayedResponse(response, bytes, this.#call.enforcing ? NO_RESEND : undefined);
    return { facts, failed: { kind: 'failure', failure }, give };
  }
}
