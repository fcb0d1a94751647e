import { asObject, asObjects, asString, isObject, type JsonObject, parseJson } from '../json.ts';
import { stripEchoes } from '../redact.ts';
import type { AppRules } from './app-rules.ts';

export interface ErrorResponse extends AppRules {
  url?: string;
  status: number;
  /** Names in lower case. */
  headers: Readonly<Record<string, string>>;
  /** The text of the body, or an error object already parsed out of a 200 answer. */
  body: string | JsonObject;
}

/** What a response says about its failure, gathered from wherever its provider puts it. */
export interface ErrorEnvelope {
  url: string;
  /** The HTTP status, or the one that the error names for itself when it came inside a 200. */
  status: number;
  html: boolean;
  codes: string[];
  messages: string[];
  /** The messages in lower case, without links or echoes of the prompt: what message rules read. */
  text: string;
  /** Google's names for the quotas that were hit. */
  quotaIds: string[];
  quotaIsZero: boolean;
  /** Waits named in structured fields, in seconds. */
  waitSeconds: number[];
  /** The response's headers, and those that a gateway repeats in its body. */
  headers: (readonly [name: string, value: string])[];
}

const CODE_FIELDS = [
  'code',
  'error_code',
  'type',
  'error_type',
  'errorType',
  '__type',
  'status',
  'status_code',
  'http_status',
  'statusCode',
  'reason',
];
const MESSAGE_FIELDS = ['message', 'Message', 'msg', 'status_msg', 'error_msg', 'error_description'];
// Only these are entered, which keeps `failed_generation`, `input` and other echoes out of the verdict.
const NESTED_FIELDS = [
  'error',
  'errors',
  'innererror',
  'inner_error',
  'detail',
  'details',
  'metadata',
  'raw',
  'availability',
  'base_resp',
];
const MAX_DEPTH = 8;
const MAX_ITEMS = 16;
const HTML_PAGE = /^\s*<(!doctype|html|head|body|h1|center|!--)/i;
const ANY_MARKUP = /^\s*<[a-z!?]/i;

/** An error page's title names the error. A page sent as a success could be anyone's, with a user's text as its title. */
function pageMessage(status: number, page: string): string {
  return (status >= 400 && /<title>([^<]*)/i.exec(page)?.[1]?.trim()) || 'An HTML page';
}

export function readErrorEnvelope({ url = '', status, headers, body }: ErrorResponse): ErrorEnvelope {
  const html = typeof body === 'string' && (status < 400 ? ANY_MARKUP : HTML_PAGE).test(body);
  const envelope: ErrorEnvelope = {
    url,
    status,
    html,
    codes: [],
    messages: [],
    text: '',
    quotaIds: [],
    quotaIsZero: false,
    waitSeconds: [],
    headers: Object.entries(headers),
  };
  if (html) envelope.messages.push(pageMessage(status, body));
  else collect(envelope, body, 0);

  const awsType = headers['x-amzn-errortype']?.split(':')[0];
  if (awsType) envelope.codes.push(awsType);
  if (status < 400) envelope.status = Number(envelope.codes.find((code) => /^[45]\d\d$/.test(code)) ?? status);
  if (html) return envelope;
  envelope.text = envelope.messages
    .map(stripEchoes)
    .join('\n')
    .replace(/https?:\/\/\S+/g, ' ')
    .toLowerCase();
  return envelope;
}

function collect(envelope: ErrorEnvelope, value: unknown, depth: number): void {
  if (depth > MAX_DEPTH) return;
  if (typeof value === 'string') collectText(envelope, value, depth);
  else if (Array.isArray(value)) for (const item of value.slice(0, MAX_ITEMS)) collect(envelope, item, depth + 1);
  else if (isObject(value)) collectObject(envelope, value, depth);
}

function collectText(envelope: ErrorEnvelope, text: string, depth: number): void {
  // Gateways wrap the upstream error in a string, and some servers frame even an error as an event.
  const inner = parseJson(/^(?:event:.*\s+)?data:(.*)/.exec(text)?.[1] ?? text);
  if (typeof inner === 'object' && inner !== null) collect(envelope, inner, depth + 1);
  else if (text.trim()) envelope.messages.push(text.trim());
}

function collectObject(envelope: ErrorEnvelope, object: JsonObject, depth: number): void {
  for (const field of CODE_FIELDS) {
    const code = object[field];
    if (typeof code === 'number' || (typeof code === 'string' && code !== 'error' && code.length <= 80)) {
      envelope.codes.push(String(code));
    }
  }
  for (const field of [...MESSAGE_FIELDS, ...NESTED_FIELDS]) collect(envelope, object[field], depth + 1);

  for (const [name, value] of Object.entries(asObject(object.headers)))
    envelope.headers.push([name.toLowerCase(), String(value)]);

  for (const quota of [object, ...asObjects(object.violations)]) {
    const id = asString(quota.quotaId) ?? asString(quota.quota_limit);
    if (id) envelope.quotaIds.push(id);
    if (String(quota.quotaValue ?? quota.quota_limit_value) === '0') envelope.quotaIsZero = true;
  }
  const wait = Number.parseFloat(String(object.retryDelay ?? object.retry_after ?? object.retry_after_seconds));
  if (wait >= 0) envelope.waitSeconds.push(wait);
}
