import { hash } from 'node:crypto';
import { targetKey } from '../call/attempt.ts';
import { Call } from '../call/call.ts';
import { runCall } from '../call/run-call.ts';
import type { CallSubject } from '../call/subject.ts';
import { type CallPolicy, resolvePolicy } from '../config/resolve-policy.ts';
import { FetchTransport } from '../exchange/fetch-transport.ts';
import { mendForeignIds } from '../fallback/foreign-ids.ts';
import type { Scope } from '../operation.ts';
import { processState } from '../process-state.ts';
import type { Runtime } from '../runtime.ts';
import type { Endpoint } from './endpoints.ts';
import { underlyingFetch } from './fetch-wrapper.ts';
import {
  type EarlySend,
  type FetchInput,
  type LlmRequest,
  matchEndpoint,
  readBodyText,
  recogniseRequest,
  secretsOf,
  withBody,
} from './llm-request.ts';
import { maySendFirst, sendFirst } from './send-first.ts';

const LANGCHAIN_WARNING =
  'LangChain resent a call that had already been retried; each of its resends gets one attempt. Set `maxRetries: 0` on the model.';

/** Anything that is not an LLM call, or that we fail to make sense of, goes on exactly as it came. */
export function interceptFetch(runtime: Runtime, input: FetchInput, init: RequestInit | undefined): Promise<Response> {
  const endpoint = runtime.warnings.guard('Recognising a request', () => matchEndpoint(input, init));
  if (!endpoint) return underlyingFetch(input, init);

  const scope = processState.scope.getStore();
  return runtime.warnings.guard('Reading a request', () => maySendFirst(runtime, scope, endpoint, init))
    ? sendFirst(runtime, input, init, (...request) => readAndStart(runtime, scope, endpoint, ...request))
    : readAndStart(runtime, scope, endpoint, input, init);
}

function readAndStart(
  runtime: Runtime,
  scope: Scope | undefined,
  endpoint: Endpoint,
  input: FetchInput,
  init: RequestInit | undefined,
  sent?: EarlySend,
): Promise<Response> {
  const passOn = (): Promise<Response> => sent?.response ?? runtime.send(undefined, input, init);
  const handle = (text: string | undefined): Promise<Response> => {
    const start =
      text === undefined
        ? undefined
        : runtime.warnings.guard('Reading a request', () =>
            route(runtime, scope, recogniseRequest(endpoint, input, init, text), sent),
          );
    return (start ?? passOn)();
  };
  const text = runtime.warnings.guard('Reading a request', () => readBodyText(input, init));
  return text instanceof Promise ? text.then(handle, passOn) : handle(text);
}

/** Decides what to do and sends nothing, so that a fault here cannot send the request twice. */
function route(
  runtime: Runtime,
  scope: Scope | undefined,
  recognised: LlmRequest | undefined,
  sent: EarlySend | undefined,
): (() => Promise<Response>) | undefined {
  if (!recognised || (recognised.signal?.aborted && !sent)) return undefined;
  const { endpoint } = recognised;
  recognised.sent = sent;
  const mended = endpoint.format.api === 'openai-responses' ? mendForeignIds(recognised.body) : undefined;
  const request = mended && 'body' in mended ? withBody(recognised, mended.body) : recognised;
  const shared = scope?.sharedAttempt;
  if (shared?.active) return () => shared.fetch(request);

  const policy = resolvePolicy(runtime.settings, scope, endpoint.operation);
  if (policy.mode === 'off') return undefined;
  if (mended && 'problem' in mended && policy.mode === 'enforce') {
    runtime.warnings.once(mended.problem, mended.problem);
    request.refusal = `faultscope: ${mended.problem}`;
  }
  addIdempotencyKey(request, policy);
  const answered = runtime.ledger.claim(request)?.(request);
  return answered ? () => answered : prepareCall(runtime, scope, request, policy, 0);
}

function addIdempotencyKey({ headers, text }: LlmRequest, policy: CallPolicy): void {
  if (!policy.idempotencyKey || policy.mode !== 'enforce' || headers.has('idempotency-key')) return;
  // One operation can make many calls, and each needs a key of its own.
  headers.set('idempotency-key', `${encodeURIComponent(policy.idempotencyKey)}-${hash('sha256', text).slice(0, 32)}`);
}

function describe(runtime: Runtime, request: LlmRequest, policy: CallPolicy): CallSubject {
  const { url, model, credential, endpoint, body } = request;
  const provider = runtime.providerName(url);
  const listed = runtime.settings.targets.find(provider, model);
  return {
    target: { provider, model, listed, key: targetKey(provider, url, listed?.model ?? model, credential) },
    withBody: (smaller) => {
      const { init } = withBody(request, smaller);
      return { url, init, credential, format: endpoint.format };
    },
    policy,
    sentAt: request.sent?.at,
    operation: endpoint.operation,
    streaming: request.streaming,
    expectations: endpoint.format.expectations(body),
    hasIdempotencyKey: request.headers.has('idempotency-key'),
    url,
    body,
    secrets: [() => secretsOf(request)],
  };
}

function prepareCall(
  runtime: Runtime,
  scope: Scope | undefined,
  request: LlmRequest,
  policy: CallPolicy,
  resends: number,
): () => Promise<Response> {
  const call = new Call(runtime, describe(runtime, request, policy), scope);
  const onLangChainResend = (resend: LlmRequest, count: number): Promise<Response> => {
    runtime.warnings.once('langchain', LANGCHAIN_WARNING);
    return prepareCall(runtime, scope, resend, { ...policy, retry: { maxAttempts: 1 } }, count)();
  };
  return () => {
    const pending = Promise.withResolvers<Response>();
    start(
      call,
      request,
      new FetchTransport(call, request, pending, { ledger: runtime.ledger, resends, onLangChainResend }),
    );
    return pending.promise;
  };
}

// Apart from the closure above, so that a running call holds no reference to the app's Response.
function start(call: Call, request: LlmRequest, transport: FetchTransport): void {
  const { runtime, subject } = call;
  const { api } = request.endpoint.format;
  const mayFallBack = subject.policy.fallback && !subject.policy.pinned && api !== 'other';
  const route = mayFallBack
    ? runtime.fallback?.then(({ Route }) => new Route(runtime, subject, request, api))
    : undefined;
  void runCall(call, transport, route).then((attempt) => transport.deliver(attempt));
}
