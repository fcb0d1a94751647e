import { asArray, asObject, type ErrorRule, type LlmFailure, parseJson, providerNameForHost } from '@faultscope/core';
import { validateOptions } from '../config/validate.ts';
import { Answer } from '../formats/answer.ts';
import { endpointAt, pathOf } from '../formats/endpoints.ts';
import { EVENT_STREAM_TYPE } from '../formats/event-stream.ts';
import { FORMATS, formatOfAnswer } from '../formats/index.ts';
import type { WireFormat } from '../formats/wire-format.ts';
import {
  classifyHead,
  isRawOutput,
  namedFailure,
  owesNoAnswer,
  type ResponseHead,
  readWholeBody,
  unreadableBody,
} from './read-answer.ts';
import { StreamInspector } from './stream-inspector.ts';
import { checkBlank, checkRepetition, checkToolUse } from './useless-answer.ts';

export interface LlmResponse {
  url?: string | URL;
  status: number;
  headers?: Headers | Record<string, string | readonly string[] | undefined>;
  /** JSON, SSE, HTML or empty: as text or bytes, or JSON already parsed. */
  body?: unknown;
}

const STREAMED = /^\s*(data:|event:|id:|retry:|:)/;

/** For a response whose URL does not say which format it is in. */
function formatByShape(text: string): WireFormat {
  const first = parseJson(/^data:(.*)/m.exec(text)?.[1] ?? text);
  return formatOfAnswer(asObject(asArray(first)[0] ?? first));
}

function bodyText(body: unknown): string {
  if (body instanceof Uint8Array) return new TextDecoder().decode(body);
  return typeof body === 'string' ? body : body === undefined || body === null ? '' : JSON.stringify(body);
}

function toHeaders(given: LlmResponse['headers']): Headers {
  if (given instanceof Headers) return given;
  // Only these bear on the verdict, and any other could hold characters that `Headers` rejects.
  const relevant = /retry-after|^(date|content-type|x-amzn-errortype)$/i;
  return new Headers(
    Object.entries(given ?? {}).flatMap(([name, value]) =>
      value && relevant.test(name) ? [[name, String(value).replace(/[^ -~]/g, '')]] : [],
    ),
  );
}

/** Of the useless answers, only those that are so whatever the request was. */
function uselessness(answer: Answer): LlmFailure | null {
  const unknown = { offersTools: false, sideEffects: false, maySayNothing: true };
  return checkBlank(unknown, answer) ?? checkToolUse(unknown, answer) ?? checkRepetition(answer) ?? null;
}

function streamVerdict(head: ResponseHead, format: WireFormat, bytes: Uint8Array): LlmFailure | null {
  const answer = new Answer();
  const inspector = new StreamInspector(head, format, answer);
  return inspector.readAll(bytes) ?? (inspector.abandoned ? null : uselessness(answer));
}

/** Classifies one whole response. Returns null for a success. */
export function classifyLlmError(
  { url = '', status, headers, body }: LlmResponse,
  options?: { rules?: readonly ErrorRule[] },
): LlmFailure | null {
  // As a callback of `map` it is given an index here.
  const rules = options?.rules;
  if (rules) validateOptions('classifyLlmError', { rules });
  const provider = providerNameForHost(URL.parse(String(url))?.host ?? '');
  const head: ResponseHead = {
    url: String(url),
    status,
    headers: toHeaders(headers),
    provider,
    rules,
    receivedAt: Date.now(),
  };
  const text = bodyText(body).replace(/^\uFEFF/, '');
  if (!(status >= 200 && status < 300)) return classifyHead(head, text);
  if (owesNoAnswer(head) && text.trim() === '') return null;

  const endpoint = endpointAt(pathOf(head.url));
  const format = endpoint ? FORMATS[endpoint.format] : formatByShape(text);
  if (endpoint && isRawOutput(endpoint.operation, head)) return null;
  if (body instanceof Uint8Array && body[0] === 0) {
    // A binary message starts with its length, whose first byte is zero, as no text's is.
    head.headers = new Headers({ 'content-type': EVENT_STREAM_TYPE });
    return streamVerdict(head, format, body);
  }
  const isLines = /^\{.*\}\r?\n\{/.test(text);
  if (isLines) head.headers = new Headers({ 'content-type': 'application/x-ndjson' });
  if (isLines || STREAMED.test(text) || /event-stream|ndjson/.test(head.headers.get('content-type') ?? ''))
    return streamVerdict(head, format, Buffer.from(text));
  const answer = new Answer();
  if (readWholeBody(format, text, answer) === undefined) return unreadableBody(head, text);
  return namedFailure(head, answer) ?? uselessness(answer);
}
