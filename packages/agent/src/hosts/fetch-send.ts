// One fetch by the app's client: the start of a call, or the resend that continues one.
import { clientTimeoutOf } from '../clients/client-timeout.ts';
import { clientsOf, resendNumber } from '../clients/clients.ts';
import { expectedResends, type SendEnd } from '../clients/expected-resends.ts';
import type { ResendLedger } from '../clients/resend-ledger.ts';
import type { CallPolicy } from '../config/policy.ts';
import { Call } from '../engine/call.ts';
import type { CallSpec } from '../engine/call-spec.ts';
import { runSend } from '../engine/run-call.ts';
import { FORMATS } from '../formats/index.ts';
import { AppFetch } from '../http/app-fetch.ts';
import { HttpTransport } from '../http/http-transport.ts';
import { withBody } from '../http/recognise-request.ts';
import { NO_RESEND, type Reply } from '../http/reply.ts';
import type { Fetch, LlmRequest } from '../model/request.ts';
import { signedAgain } from '../routing/credentials.ts';
import type { Configuration } from './registration.ts';
import type { Scope } from './scope.ts';

/** Calls whose client may send them again. `timeoutMs` is the client's timeout, if an abort has shown it. */
export type Resends = ResendLedger<{ call: Call<Reply>; timeoutMs: number | undefined }>;

export interface FetchSend {
  configuration: Configuration;
  resends: Resends;
  scope: Scope | undefined;
  policy: CallPolicy;
  request: LlmRequest;
}

function describeCall({ configuration: { router }, request, policy }: FetchSend): CallSpec {
  const target = router.requestedTarget(request, policy);
  const expectations = FORMATS[request.format].expectations(request.body);
  return {
    target,
    ...router.route(request, target, policy, expectations),
    policy,
    operation: request.operation,
    streaming: request.streaming,
    expectations,
    hasIdempotencyKey: request.headers.has('idempotency-key') && !request.sendsOnce,
    sendsOnce: request.sendsOnce,
    body: request.body,
    withBody: (smaller) => signedAgain(request, withBody(request, smaller)),
  };
}

/** Returns what starts the send. Until that is called, nothing has been sent. */
export function prepareSend(send: FetchSend): () => Promise<Response> {
  const { configuration, resends, request, policy } = send;
  const { engine } = configuration;
  const earlier = resends.claim(request, policy.name ?? '');
  const call = earlier?.call ?? new Call<Reply>(describeCall(send), engine);
  const timeout = clientTimeoutOf(request, earlier?.timeoutMs);
  return () => {
    const pending = Promise.withResolvers<Response>();
    void serve(send, call, new AppFetch(request, pending, { clock: engine.clock, timeout, call }), earlier?.timeoutMs);
    return pending.promise;
  };
}

// Apart from the closure above, so that a running call holds no reference to the app's Response.
async function serve(send: FetchSend, call: Call<Reply>, app: AppFetch, timeoutMs: number | undefined): Promise<void> {
  const { engine, reporter } = send.configuration;
  const fetch: Fetch = (input, init) => reporter.send(call, input, init);
  const transport = new HttpTransport({ app, spec: call.spec, engine, fetch });
  const marked = Boolean(resendNumber(send.request));
  await runSend(call, { transport, marked, sink: () => reporter.sinkFor(call, send.scope) }, engine);

  const ending = engine.warnings.guard('Ending a send', () => endSend(send, call, transport, app, timeoutMs));
  const reply = ending?.reply ?? call.attemptForApp?.result.output;
  if (!ending?.keepsReportOpen) call.closeReport();
  // Whatever has gone wrong in the agent, the app's promise settles.
  try {
    if (app.left) reply?.discard?.();
    else if (reply) reply.deliver(app, ending?.isFinal ? NO_RESEND : undefined);
    else throw new TypeError('faultscope: the call ended with no result');
  } catch (error) {
    app.fail(error);
  }
}

/** For a send that its client may follow with another: chooses what the client gets, and lists the call for that resend. */
function endSend(
  { resends, request, policy }: FetchSend,
  call: Call<Reply>,
  { opener }: HttpTransport,
  app: AppFetch,
  timeoutMs: number | undefined,
): { reply: Reply | undefined; isFinal: boolean; keepsReportOpen: boolean } | undefined {
  // There is no result if the app left while the call was queued.
  const result = call.attemptForApp?.result;
  const { left } = app;
  const isOver = result?.kind === 'answer' || (result?.kind === 'failure' && (result.whole || result.delivered));
  if (isOver) return undefined;
  const [client] = clientsOf(request);
  const isUnopened = client?.awaitsFirstEvent && !left && result?.kind === 'failure' && !result.delivered;
  if ((app.isStreaming && !isUnopened) || (left && !left.aborted)) return undefined;

  const isFinal = call.onResend(client?.marks === true) === 'final';
  // Behind open headers a later failure can only be an error of ours, which no client retries. It may retry the first.
  const reply = (!isFinal && !left && opener) || result?.output;
  const end: SendEnd = left ? { aborted: true } : { aborted: false, response: reply?.response };
  const windows = expectedResends(request, end, call.sends - 1, isFinal);
  const value = { call, timeoutMs: left ? left.at - app.startedAt : timeoutMs };
  if (windows.length > 0) resends.expect(request, policy.name ?? '', windows, value, () => call.closeReport());
  return { reply, isFinal, keepsReportOpen: windows.length > 0 && !isFinal };
}
