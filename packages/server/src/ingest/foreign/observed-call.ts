import {
  asObject,
  asString,
  classifyExceptionText,
  createFailure,
  KNOWN_PROVIDERS,
  type LlmFailure,
  MAX_MESSAGE_LENGTH,
  parseJson,
  providerNameForHost,
  scrubMessage,
} from '@faultscope/core';
import { type IncomingCall, onlyAttempt } from '@faultscope/store';
import type { OtlpSpan } from '../decode-otlp.ts';
import { Fields, type IngestContext, spanDurationMs, spanIdentity, spanOrigin } from '../fields.ts';
import { LIMITS } from '../limits.ts';
import { ATTRIBUTE_NAMES, CALL_KINDS, CONTENT_ATTRIBUTE, PROVIDER_ALIASES } from './conventions.ts';

const CANCELLATION = /^(\w+\.)*(\w*AbortError|CancelledError|GeneratorExit|KeyboardInterrupt)$/;
const MAY_QUOTE = /^(invalid_request|content_refused|invalid_tool_call|malformed_structured_output)$/;
const REFUSAL = /^(content[_-]filter(ed)?|refusal|safety|prohibited_content|guardrail_intervened)$/i;

/** The kind of call that a span from other instrumentation records, or undefined if it is none. */
export function foreignCallKind({ attributes }: OtlpSpan): 'chat' | 'embeddings' | undefined {
  const [name, calls] = CALL_KINDS.find(([attribute]) => attributes.has(attribute)) ?? [];
  if (!name) return attributes.has('gen_ai.system') && attributes.has('gen_ai.request.model') ? 'chat' : undefined;
  const kind = asString(attributes.get(name)) ?? '';
  if (!calls?.test(kind)) return undefined;
  return /embed/i.test(kind) ? 'embeddings' : 'chat';
}

function hostOf({ attributes, scope }: OtlpSpan): string | undefined {
  // The AI SDK names the host only when a call succeeds, which would put its failures in another row.
  if (scope === 'gen_ai' || scope === 'ai') return undefined;
  const [address, port] = [asString(attributes.get('server.address')), attributes.get('server.port')];
  const url = address
    ? `https://${address}:${typeof port === 'number' && port !== 80 ? port : 443}`
    : asString(attributes.get('gen_ai.openai.api_base'));
  return URL.parse(url ?? '')?.host;
}

/** The host beats the library's word where it is known, or the word is `openai`: that client is pointed at anything. */
function providerOf(named: string, host: string | undefined): string {
  const name = named.toLowerCase();
  if (host && (name === 'openai' || providerNameForHost(host) !== host)) return providerNameForHost(host);
  const known = KNOWN_PROVIDERS.find(({ otelName }) => otelName === name)?.name;
  return (
    known ??
    PROVIDER_ALIASES.find(([pattern]) => pattern.test(name))?.[1] ??
    name.replace(/\.(chat|responses|messages|completion|embedding)$/, '')
  );
}

function exceptionOf({ attributes, events, statusMessage }: OtlpSpan): { types: string[]; message: string } {
  const event = events.findLast(({ name }) => name === 'exception')?.attributes;
  const types = [event?.get('exception.type'), attributes.get('error.type')].flatMap(
    (type) => asString(type)?.slice(0, LIMITS.labelLength) ?? [],
  );
  return { types, message: asString(event?.get('exception.message')) ?? statusMessage };
}

function withoutContent({ category, message }: LlmFailure, { attributes, events }: OtlpSpan): string {
  const body = [
    ...[...attributes].filter(([name]) => CONTENT_ATTRIBUTE.test(name)),
    ...events
      .filter(({ name }) => name.startsWith('gen_ai.'))
      .flatMap((event) => [...event.attributes].filter(([name]) => name !== 'gen_ai.system')),
  ].map(([, value]) => (typeof value === 'string' ? (parseJson(value) ?? value) : value));
  // With no content to compare against, an echo cannot be found.
  if (body.length === 0 && MAY_QUOTE.test(category))
    return "The provider's message is left out, as it could quote the prompt";
  return scrubMessage(message, { body, answer: '', secrets: [] });
}

function refusalIn(finishReasons: unknown): LlmFailure | undefined {
  const [finishReason] = [finishReasons].flat();
  return typeof finishReason === 'string' && REFUSAL.test(finishReason)
    ? createFailure('content_refused', 'content_filter', `The answer ended with ${finishReason}`)
    : undefined;
}

/** Only the facts named here are taken from the span, so its prompts and answers are never stored. */
export function toObservedCall(span: OtlpSpan, kind: string, context: IngestContext): IncomingCall {
  const { attributes } = span;
  const fields = new Fields(attributes, context);
  const name = (fact: keyof typeof ATTRIBUTE_NAMES): string =>
    ATTRIBUTE_NAMES[fact].find((each) => attributes.has(each)) ?? '';
  // Some libraries record a count that they did not get as NaN.
  const tokens = (fact: keyof typeof ATTRIBUTE_NAMES): number =>
    Number.isNaN(attributes.get(name(fact))) ? 0 : (fields.count(name(fact), LIMITS.tokens) ?? 0);
  const parameters = asObject(parseJson(asString(attributes.get('llm.invocation_parameters')) ?? ''));
  const host = hostOf(span);

  const exception = exceptionOf(span);
  const threw = span.failed || attributes.has('error.type');
  const cancelled = threw && exception.types.some((type) => CANCELLATION.test(type));
  const { failure, status } =
    threw && !cancelled
      ? classifyExceptionText(
          { ...exception, status: fields.count(name('status'), 999), url: host && `https://${host}/` },
          context.now,
        )
      : { failure: refusalIn(attributes.get(name('finishReason'))), status: undefined };
  const derived = new Fields(
    {
      provider: providerOf(fields.text(name('provider')) ?? 'unknown', host),
      model: asString(parameters.model),
      message: failure && threw ? withoutContent(failure, span) : failure?.message,
    },
    context,
  );

  const provider = derived.text('provider') ?? 'unknown';
  const responseModel = fields.text(name('responseModel'));
  const model = fields.text(name('requestedModel')) ?? derived.text('model') ?? responseModel ?? 'unknown';
  const streaming =
    attributes.get(name('streaming')) === true || parameters.stream === true || span.name.endsWith('.doStream');
  const call: IncomingCall = {
    ...spanIdentity(span, context),
    ...spanOrigin(span, context),
    source: 'observed',
    account: fields.text('llm.account') ?? 'default',
    byok: fields.flag('llm.byok') ?? false,
    mode: 'observed',
    operation: fields.text(name('operation')) ?? kind,
    operation_type: streaming ? 'streaming_chat' : 'simple_completion',
    streaming,
    outcome: cancelled ? 'cancelled' : failure ? 'failed' : 'ok',
    requested_provider: provider,
    requested_model: model,
    requested_class: '',
    provider,
    model,
    served_class: '',
    // On a failure, OpenInference repeats the requested name there.
    response_model: threw ? '' : (responseModel ?? ''),
    response_id: fields.text(name('responseId')) ?? '',
    request_id: fields.text(name('requestId')) ?? '',
    fallback_used: false,
    downgraded: false,
    repaired: false,
    inspection_abandoned: false,
    error_category: failure?.category ?? 'none',
    error_reason: failure?.reason ?? '',
    error_message: derived.text('message', MAX_MESSAGE_LENGTH) ?? '',
    retry_count: 0,
    latency_ms: spanDurationMs(span),
    first_content_ms: null,
    input_tokens_estimated: tokens('inputTokens'),
    output_tokens_received: tokens('outputTokens'),
    cache_read_tokens: tokens('cacheReadTokens'),
    cache_write_tokens: tokens('cacheWriteTokens'),
    schema_version: 0,
    attempts: [],
  };
  return status ? { ...call, attempts: [{ ...onlyAttempt(call), status }] } : call;
}
