import type { Readable } from 'node:stream';
import { asNumber, asObject } from '@faultscope/core';
import type { Fetch } from '../../model/request.ts';
import { type AwsRequest, awsAddress } from '../../routing/aws-signer.ts';

export interface AwsResponse {
  statusCode: number;
  reason?: string;
  headers: Record<string, string>;
  body?: unknown;
}

export interface HandlerOptions {
  abortSignal?: unknown;
  requestTimeout?: number;
}

/** An AWS SDK client's `requestHandler`. */
export interface RequestHandler {
  metadata?: { handlerProtocol?: string };
  handle(request: AwsRequest, options?: HandlerOptions): Promise<{ response: AwsResponse }>;
  httpHandlerConfigs?(): unknown;
}

/** Not imported, so that an app with no AWS client does not load them as it starts. */
export const nodeStreams = (): typeof import('node:stream') => process.getBuiltinModule('node:stream');

/** A copy of an object of the SDK's, of the same class, with some fields changed. */
export function copyWith<T extends object>(original: T, changes: Partial<T>): T {
  return Object.assign(Object.create(Object.getPrototypeOf(original)), original, changes);
}

/** The timeout after which this handler gives a request up. */
export function timeoutOf(handler: RequestHandler, options: HandlerOptions): number | undefined {
  const config = asObject(handler.httpHandlerConfigs?.());
  // Over HTTP/1.1, `requestTimeout` alone only logs a warning.
  const onlyWarns = handler.metadata?.handlerProtocol === 'http/1.1' && !config.throwOnRequestTimeout;
  return asNumber(onlyWarns ? config.socketTimeout : (options.requestTimeout ?? config.requestTimeout)) || undefined;
}

/** An HTTP/2 stream that is aborted just ends, where fetch's body would fail. */
function webBody(body: Readable, signal: AbortSignal | null | undefined): ReadableStream<Uint8Array> {
  const chunks = body[Symbol.asyncIterator]();
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        signal?.throwIfAborted();
        if (done) controller.close();
        else controller.enqueue(Buffer.from(value));
      },
      cancel: () => void body.destroy(),
    },
    { highWaterMark: 0 },
  );
}

function toResponse({ statusCode: status, headers, body }: AwsResponse, signal: RequestInit['signal']): Response {
  const content =
    body instanceof nodeStreams().Readable
      ? webBody(body, signal)
      : (body as ConstructorParameters<typeof Response>[0]);
  // HTTP/2 lists `:status` among the headers.
  const named = Object.entries(headers).filter(([name]) => !name.startsWith(':'));
  return new Response([204, 205, 304].includes(status) ? null : content, { status, headers: named });
}

/** The client's own handler in the shape of fetch, so that its proxy, timeouts and connections serve every attempt. */
export function handlerFetch(
  handler: RequestHandler,
  original: AwsRequest,
  options: HandlerOptions,
  onResponse: (response: AwsResponse) => void,
): Fetch {
  return async (input, init = {}) => {
    const url = new URL(String(input));
    const headers = Object.fromEntries(new Headers(init.headers));
    const body = String(init.body);
    headers['content-length'] = String(Buffer.byteLength(body));
    // The SDK signs the host under HTTP/2's name for it, which `Headers` cannot hold.
    if (headers.host === undefined) headers[':authority' in original.headers ? ':authority' : 'host'] = url.host;
    const request = copyWith(original, { ...awsAddress(url), headers, body });
    const { response } = await handler.handle(request, { ...options, abortSignal: init.signal ?? undefined });
    onResponse(response);
    return toResponse(response, init.signal);
  };
}
