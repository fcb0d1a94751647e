import { hash } from 'node:crypto';
import { type CallPolicy, resolvePolicy } from '../config/policy.ts';
import { FORMATS } from '../formats/index.ts';
import { matchEndpoint, recogniseRequest, withBody } from '../http/recognise-request.ts';
import { type RequestBody, readRequestBody } from '../http/request-body.ts';
import type { FetchInput, LlmRequest } from '../model/request.ts';
import { signedAgain } from '../routing/credentials.ts';
import { prepareSend, type Resends } from './fetch-send.ts';
import { underlyingFetch } from './fetch-wrapper.ts';
import { processState } from './process-state.ts';
import type { Configuration } from './registration.ts';
import type { Scope } from './scope.ts';

type Start = () => Promise<Response>;

/** Anything that is not an LLM call, or that we fail to make sense of, goes on exactly as it came. */
export function interceptFetch(
  configuration: Configuration,
  resends: Resends,
  input: FetchInput,
  init: RequestInit | undefined,
): Promise<Response> {
  const { warnings } = configuration.engine;
  const endpoint = warnings.guard('Recognising a request', () => matchEndpoint(input, init));
  if (!endpoint) return underlyingFetch(input, init);

  const scope = processState.scope.getStore();
  const passOn: Start = () => configuration.reporter.send(undefined, input, init);
  const handle = (body: RequestBody | undefined): Promise<Response> => {
    const start = warnings.guard('Reading a request', () => {
      const request = body && recogniseRequest(endpoint, input, init, body);
      return request && !request.signal?.aborted ? prepare(configuration, resends, scope, request) : undefined;
    });
    return (start ?? passOn)();
  };
  const body = warnings.guard('Reading a request', () => readRequestBody(input, init, endpoint.takesForms === true));
  return body instanceof Promise ? body.then(handle, passOn) : handle(body);
}

/** Decides what to do and sends nothing, so that a fault here cannot send the request twice. */
function prepare(
  configuration: Configuration,
  resends: Resends,
  scope: Scope | undefined,
  recognised: LlmRequest,
): Start | undefined {
  const mended = FORMATS[recognised.format].mendRequest?.(recognised.body);
  const policy = resolvePolicy(configuration.settings, scope, recognised.operation);
  const known = mended && 'body' in mended ? { ...recognised, body: mended.body } : recognised;
  const body = policy.mode === 'enforce' ? configuration.router.mendHistory(known) : known.body;
  const request = body === recognised.body ? recognised : signedAgain(recognised, withBody(recognised, body));
  const enclosing = scope?.enclosingAttempt;
  if (enclosing?.active) return () => enclosing.fetch(request);

  if (policy.mode === 'off') return undefined;
  addIdempotencyKey(request, policy);
  const problem = mended && 'problem' in mended && policy.mode === 'enforce' ? mended.problem : undefined;
  if (problem) configuration.engine.warnings.once(problem, problem);
  const sent = problem ? { ...request, refusal: `faultscope: ${problem}` } : request;
  return prepareSend({ configuration, resends, scope, policy, request: sent });
}

function addIdempotencyKey({ headers, text }: LlmRequest, policy: CallPolicy): void {
  if (!policy.idempotencyKey || policy.mode !== 'enforce' || headers.has('idempotency-key')) return;
  // One operation can make many calls, and each needs a key of its own.
  headers.set('idempotency-key', `${encodeURIComponent(policy.idempotencyKey)}-${hash('sha256', text).slice(0, 32)}`);
}
