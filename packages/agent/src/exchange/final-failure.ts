import { asObject, type LlmFailure, parseJson } from '@faultscope/core';
import type { LlmRequest } from '../intercept/llm-request.ts';
import { LlmCallError } from '../llm-call-error.ts';
import type { Caller } from './caller.ts';
import { relayedResponse } from './relayed-response.ts';
import type { ResendLedger } from './resend-ledger.ts';
import { isLangChain, resendWindow } from './sdk-resends.ts';

/** The provider's real error response, or what fetch threw. */
export type FinalFailure = { response: Response; bytes: Uint8Array } | { response?: undefined; error: unknown };

export interface ResendContext {
  ledger: ResendLedger;
  /** Resends that this app-level call has already had. */
  resends: number;
  /** LangChain backs off for 100 s, too long to answer from memory. */
  onLangChainResend(resend: LlmRequest, resends: number): Promise<Response>;
}

/** Marks a failure as final and arranges for an SDK's resend of it to be answered locally. Undefined when the failure is thrown. */
export function sealFailure(request: LlmRequest, failure: FinalFailure, context: ResendContext): Response | undefined {
  const window = resendWindow(request, failure.response, context.resends);
  const resends = context.resends + 1;
  if (window) {
    context.ledger.expect(request, window, async (resend) => {
      if (isLangChain(resend)) return context.onLangChainResend(resend, resends);
      return replay(failure, sealFailure(resend, failure, { ...context, resends }));
    });
  }
  return finalResponse(failure, window?.hurryMs);
}

export function finalResponse(failure: FinalFailure, hurryMs?: number): Response | undefined {
  const hurry: Record<string, string> = hurryMs ? { 'retry-after-ms': String(hurryMs) } : {};
  return failure.response && relayedResponse(failure.response, failure.bytes, { 'x-should-retry': 'false', ...hurry });
}

export function replay(failure: FinalFailure, response: Response | undefined): Response {
  if (response) return response;
  throw 'error' in failure ? failure.error : undefined;
}

/** An HTTP error that came after the app already had a 200's headers: an error event where the format has one. */
export function failOpenBody(
  caller: Caller,
  request: LlmRequest,
  { response, bytes }: { response: Response; bytes: Uint8Array },
  failure: LlmFailure,
): void {
  const error = {
    type: failure.category,
    message: failure.message,
    ...asObject(asObject(parseJson(Buffer.from(bytes).toString())).error),
  };
  const event = request.streaming ? request.endpoint.format.errorEvent?.(error) : undefined;
  if (event === undefined) caller.fail(new LlmCallError(failure, response.status));
  else {
    caller.outlet?.write(Buffer.from(event));
    caller.close();
  }
}
