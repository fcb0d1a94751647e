import { randomBytes } from 'node:crypto';

function anyValue(value) {
  if (Array.isArray(value)) return { arrayValue: { values: value.map(anyValue) } };
  if (typeof value === 'number')
    return Number.isSafeInteger(value) ? { intValue: String(value) } : { doubleValue: value };
  return typeof value === 'boolean' ? { boolValue: value } : { stringValue: value };
}

const keyValues = (attributes) => Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }));

/** A span in OTLP's JSON encoding. */
export function aSpan(attributes, { endMs = Date.now(), events = [], ...fields } = {}) {
  return {
    traceId: randomBytes(16).toString('hex'),
    spanId: randomBytes(8).toString('hex'),
    name: 'chat big',
    startTimeUnixNano: `${endMs - 100}000000`,
    endTimeUnixNano: `${endMs}000000`,
    attributes: keyValues(attributes),
    events: events.map((event) => ({ ...event, attributes: keyValues(event.attributes) })),
    ...fields,
  };
}

export function aCallSpan(attributes = {}, fields = {}) {
  return aSpan(
    {
      'llm.schema_version': 1,
      'llm.provider': 'openai',
      'llm.model': 'big',
      'llm.error_category': 'none',
      ...attributes,
    },
    fields,
  );
}

export function traceRequest(spans, resource = { 'service.name': 'support' }) {
  return { resourceSpans: [{ resource: { attributes: keyValues(resource) }, scopeSpans: [{ spans }] }] };
}

export function postSpans(url, spans, { resource, headers } = {}) {
  return fetch(`${url}/v1/traces`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify(traceRequest(spans, resource)),
  });
}
