// Hands an AWS SDK client's inference requests to the fetch host, below the SDK's own signing and retries.
import { asObject } from '@faultscope/core';
import { endpointAt } from '../../formats/endpoints.ts';
import { CONNECTION, type Connection, type ConnectionInit, type SignableRequest } from '../../model/connection.ts';
import { type AwsRequest, type SigningConfig, scopeOfSignature, signerOf } from '../../routing/aws-signer.ts';
import { processState } from '../process-state.ts';
import type { AwsClient } from '../registration.ts';
import {
  type AwsResponse,
  copyWith,
  type HandlerOptions,
  handlerFetch,
  nodeStreams,
  type RequestHandler,
  timeoutOf,
} from './handler-fetch.ts';

type ClientConfig = SigningConfig & { requestHandler: RequestHandler };

const INSTRUMENTED = Symbol.for('faultscope.instrumented');
/** AWS accepts a signature for five minutes. */
const SIGNATURE_KEPT_MS = 60_000;

function urlOf({ protocol, hostname, port, path, query = {} }: AwsRequest): URL {
  const url = new URL(`${protocol}//${hostname}${port ? `:${port}` : ''}${path}`);
  for (const [name, values] of Object.entries(query))
    for (const value of [values].flat()) url.searchParams.append(name, value ?? '');
  return url;
}

/** Undefined for a body that is a stream, or is not text. */
function textOf({ body }: AwsRequest): string | undefined {
  if (typeof body === 'string') return body;
  return body instanceof Uint8Array
    ? new TextDecoder('utf8', { fatal: true, ignoreBOM: true }).decode(body)
    : undefined;
}

/** The request as arguments of fetch. Undefined if it is no inference request, or would not survive the conversion. */
function asFetch(request: AwsRequest, { abortSignal }: HandlerOptions) {
  if (request.method !== 'POST' || !endpointAt(request.path)) return undefined;
  if (abortSignal && !(abortSignal instanceof AbortSignal)) return undefined;
  try {
    const [url, body] = [urlOf(request), textOf(request)];
    const headers = new Headers(Object.entries(request.headers).filter(([name]) => !name.startsWith(':')));
    const signal = abortSignal instanceof AbortSignal ? abortSignal : undefined;
    return body === undefined ? undefined : { url, body, headers, signal };
  } catch {
    return undefined;
  }
}

/** The SDK's own signature serves until it is old, or the request has changed. */
function signing(config: ClientConfig, first: SignableRequest): Connection {
  const scope = scopeOfSignature(first.headers);
  if (!scope) return {};
  const [signer, signedAt] = [signerOf(config), Date.now()];
  return {
    signer,
    async sign(request) {
      const isSame = request.url.href === first.url.href && request.body === first.body;
      return isSame && Date.now() - signedAt < SIGNATURE_KEPT_MS ? request : signer(request, scope);
    },
  };
}

/** What the SDK's handlers throw on an abort. The SDK would retry a `TimeoutError`. */
const abortError = (cause: unknown): Error =>
  Object.assign(new Error('Request aborted', { cause }), { name: 'AbortError' });

async function handle(
  config: ClientConfig,
  handler: RequestHandler,
  request: AwsRequest,
  options: HandlerOptions = {},
): Promise<{ response: AwsResponse }> {
  const { registration } = processState;
  const given = registration && asFetch(request, options);
  if (!given) return handler.handle(request, options);

  let own: AwsResponse | undefined;
  const fetch = handlerFetch(handler, request, options, (response) => {
    own = response;
  });
  const { url, ...fields } = given;
  const connection = { fetch, timeoutMs: () => timeoutOf(handler, options), ...signing(config, given) };
  const init: ConnectionInit = { ...fields, method: 'POST', [CONNECTION]: connection };
  const answer = await registration.fetch(url.href, init).catch((error: unknown) => {
    throw given.signal?.aborted ? abortError(given.signal.reason) : error;
  });
  // The client's deserializer is made for the kind of stream that its handler gives.
  const { Readable } = nodeStreams();
  const wantsWebStream = own?.body instanceof ReadableStream;
  const body = answer.body && !wantsWebStream ? Readable.from(answer.body, { objectMode: false }) : answer.body;
  // A failure reaches whoever reads the body. With no reader it must not be an uncaught exception.
  if (body instanceof Readable) body.on('error', () => {});
  const response = { statusCode: answer.status, reason: undefined, headers: Object.fromEntries(answer.headers), body };
  return { response: own ? copyWith(own, response) : response };
}

export function instrumentAws<Client extends AwsClient>(client: Client): Client {
  const handler = asObject(asObject(client).config).requestHandler;
  if (typeof asObject(handler).handle !== 'function')
    throw new TypeError('faultscope: instrumentAws() takes a client of the AWS SDK, such as a BedrockRuntimeClient');
  const config = client.config as ClientConfig;
  if (Reflect.get(config.requestHandler, INSTRUMENTED)) return client;
  // The handler itself is left as it is, as other clients may share it.
  config.requestHandler = new Proxy(config.requestHandler, {
    get(target, name) {
      if (name === INSTRUMENTED) return true;
      if (name === 'handle')
        return (request: AwsRequest, options?: HandlerOptions) => handle(config, target, request, options);
      const value: unknown = Reflect.get(target, name);
      return typeof value === 'function' && name !== 'constructor' ? value.bind(target) : value;
    },
  });
  return client;
}
