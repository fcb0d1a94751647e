import { asObject, type LlmFailure, parseJson } from '@faultscope/core';
import { FORMATS } from '../formats/index.ts';
import { frameBytes } from '../formats/wire-format.ts';
import type { AppFetch } from './app-fetch.ts';
import { LlmCallError } from './llm-call-error.ts';
import { type HeaderChanges, relayedResponse } from './relayed-response.ts';

/** Makes the OpenAI and Anthropic SDKs stop at this failure. */
export const NO_RESEND: HeaderChanges = { 'x-should-retry': 'false' };

/** One attempt's result as the app would get it. A failure can be given again, to a resend. */
export interface Reply {
  /** For its status and headers. Absent when the connection failed. */
  readonly response?: Response;
  deliver(app: AppFetch, headers?: HeaderChanges): void;
  /** Frees the connection. */
  discard?(): void;
}

export function thrownReply(error: unknown): Reply {
  return { deliver: (app) => app.fail(error) };
}

/** A response that is not a 2xx. */
export interface ErrorResponse {
  response: Response;
  bytes: Uint8Array;
  failure: LlmFailure;
}

export function errorReply(error: ErrorResponse): Reply {
  const { response, bytes } = error;
  return {
    response,
    deliver(app, headers) {
      if (app.body) failOpenBody(app, error);
      else app.respond(relayedResponse(response, bytes, headers));
    },
  };
}

/** The app already has a 200's headers, so it gets an error event where its format has one. */
function failOpenBody(app: AppFetch, { response, bytes, failure }: ErrorResponse): void {
  const error = {
    type: failure.category,
    message: failure.message,
    ...asObject(asObject(parseJson(Buffer.from(bytes).toString())).error),
  };
  const format = FORMATS[app.request.format];
  const event = app.request.streaming ? format.errorEvent?.(error) : undefined;
  if (event === undefined) app.fail(new LlmCallError(failure, response.status));
  else {
    app.body?.write(frameBytes(format, event));
    app.body?.close();
  }
}
