import type { IncomingMessage } from 'node:http';
import { WriterBusyError } from '@faultscope/store';
import type { Type } from 'protobufjs';
import type { Services } from '../services.ts';
import { decodeOtlp, type Encoding } from './decode-otlp.ts';
import { RequestError } from './limits.ts';
import { RpcStatus, TraceResponse } from './otlp-schema.ts';
import { readBody } from './read-body.ts';
import { sortSpans } from './sort-spans.ts';

const CONTENT_TYPES: Record<Encoding, string> = { protobuf: 'application/x-protobuf', json: 'application/json' };
const GRPC_CODES: Record<number, number> = { 401: 16, 429: 8, 503: 14 };
const INVALID_ARGUMENT = 3;

function encodingOf(request: IncomingMessage): Encoding | undefined {
  const type = request.headers['content-type']?.split(';')[0]?.trim().toLowerCase();
  if (type === CONTENT_TYPES.json) return 'json';
  return type === CONTENT_TYPES.protobuf || type === 'application/protobuf' ? 'protobuf' : undefined;
}

/** OTLP answers in the encoding of the request. */
function answer(request: IncomingMessage, status: number, type: Type, message: object): Response {
  const encoding = encodingOf(request) ?? 'json';
  const headers: Record<string, string> = { 'content-type': CONTENT_TYPES[encoding] };
  if (status === 429 || status === 503) headers['retry-after'] = status === 429 ? '1' : '5';
  return new Response(
    encoding === 'json' ? JSON.stringify(message) : new Uint8Array(type.encode(type.fromObject(message)).finish()),
    { status, headers },
  );
}

export function otlpError(request: IncomingMessage, status: number, message: string): Response {
  return answer(request, status, RpcStatus, { code: GRPC_CODES[status] ?? INVALID_ARGUMENT, message });
}

async function store(request: IncomingMessage, services: Services): Promise<Response> {
  const encoding = encodingOf(request);
  if (!encoding) throw new RequestError(415, `Content-Type must be ${CONTENT_TYPES.protobuf} or ${CONTENT_TYPES.json}`);
  const spans = decodeOtlp(await readBody(request), encoding);
  const { rejections, ...batch } = sortSpans(spans, { now: Date.now(), retentionDays: services.store.retentionDays });
  await services.store.writer.write(batch);
  const partialSuccess = {
    rejectedSpans: String(rejections.length),
    errorMessage: [...new Set(rejections)].slice(0, 5).join('; '),
  };
  return answer(request, 200, TraceResponse, rejections.length > 0 ? { partialSuccess } : {});
}

/** `POST /v1/traces`. A 200 means stored. */
export async function ingest(request: IncomingMessage, services: Services): Promise<Response> {
  try {
    return await store(request, services);
  } catch (error) {
    if (error instanceof RequestError) return otlpError(request, error.status, error.message);
    if (error instanceof WriterBusyError)
      return otlpError(request, 429, 'Storage is behind. Send the batch again shortly.');
    if (request.complete) services.log.error({ err: error }, 'spans could not be stored');
    return otlpError(request, 503, 'Storage is unavailable. Send the batch again shortly.');
  }
}
