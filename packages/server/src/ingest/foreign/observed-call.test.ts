import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { aSpan, postSpans } from '../../testing/otlp.ts';
import { useServer } from '../../testing/server.ts';

const server = useServer();
const everythingStored = async () => {
  const { control } = server.services.store;
  return JSON.stringify(await control.query(`SELECT * FROM ${control.table('attempts')}`));
};

/** What a library emitted for a success, a spent quota and an overflow, moved to the present. See bench/record-foreign-spans.js. */
function recorded(library) {
  const text = readFileSync(new URL(`fixtures/${library}.jsonl`, import.meta.url), 'utf8');
  const shift = BigInt(Date.now() - 60_000) * 1_000_000n - BigInt(/"startTimeUnixNano":"(\d+)"/.exec(text)[1]);
  return text.replace(/(?<=imeUnixNano":")\d+/g, (time) => String(BigInt(time) + shift));
}

const THREE = ['context_window_exceeded', 'none', 'quota_exceeded'];

it.each([
  ['openinference', 'openai', THREE],
  ['otel-contrib', expect.stringMatching(/^127\.0\.0\.1:\d+$/), THREE],
  ['ai-sdk', 'openai', THREE],
  ['ai-sdk-legacy', 'openai', THREE],
  // It never ends the span of a call that throws.
  ['openllmetry', 'openai', ['none']],
  // It records the error's type, and not the message that tells these two apart.
  ['anthropic-sdk', 'anthropic', ['invalid_request', 'invalid_request', 'none']],
])('turns the spans of %s into calls, without their content', async (library, provider, categories) => {
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: recorded(library) };
  expect(await (await fetch(`${server.url}/v1/traces`, request)).json()).toEqual({});
  const { calls } = await server.get('calls');
  expect(calls.map((call) => call.error_category).sort()).toEqual(categories);
  expect(calls).toMatchObject(
    categories.map(() => ({ source: 'observed', service: 'foreign', provider, model: 'big' })),
  );
  expect(calls.find(({ outcome }) => outcome === 'ok').output_tokens_received).toBe(4);
  expect(await everythingStored()).not.toMatch(/private/);
});

const OLD_STYLE = { 'gen_ai.system': 'OpenAI', 'llm.request.type': 'chat', 'gen_ai.request.model': 'big' };
const threw = (type, message) => ({
  status: { code: 2 },
  events: [{ name: 'exception', attributes: { 'exception.type': type, 'exception.message': message } }],
});

it("puts a Python service's failure in the matrix, and takes the prompt's echo out of its message", async () => {
  const prompt = 'My card number is 4111 1111 1111 1111';
  const message = `Error code: 400 - {'error': {'message': 'Cannot process ${prompt}', 'code': 'content_filter'}}`;
  const attributes = {
    ...OLD_STYLE,
    'gen_ai.prompt.0.content': prompt,
    'gen_ai.openai.api_base': 'https://api.groq.com/openai/v1/',
  };
  await postSpans(server.url, [aSpan(attributes, threw('openai.BadRequestError', message))]);
  expect((await server.get('matrix')).cells).toMatchObject([
    { provider: 'groq', error_category: 'content_refused', count: 1 },
  ]);
  expect(await everythingStored()).not.toMatch(/4111 |card/);
});

it.each([
  [{ 'gen_ai.usage.prompt_tokens': 7 }, {}, { outcome: 'ok', input_tokens_estimated: 7 }],
  [{ 'gen_ai.system': 'gcp.vertex_ai' }, {}, { provider: 'vertex' }],
  [{ 'gen_ai.system': 'google.generative-ai' }, {}, { provider: 'gemini' }],
  [{ 'gen_ai.response.finish_reasons': ['content_filter'] }, {}, { error_category: 'content_refused' }],
  [{}, threw('asyncio.exceptions.CancelledError', ''), { outcome: 'cancelled', error_category: 'none' }],
])('reads %j', async (attributes, fields, expected) => {
  await postSpans(server.url, [aSpan({ ...OLD_STYLE, ...attributes }, fields)]);
  expect((await server.get('calls')).calls).toMatchObject([expected]);
});

const PROMPT = 'My patient has a rare condition';

it.each([
  ['an event', {}, [{ name: 'gen_ai.content.prompt', attributes: { 'gen_ai.prompt': PROMPT } }]],
  ['a list', { 'llm.prompts': [PROMPT] }, []],
  ['nothing but the error', {}, []],
])('stores no echo of a prompt that is in %s', async (_, attributes, more) => {
  const { status, events } = threw('openai.BadRequestError', `Error code: 400 - Could not process: ${PROMPT}`);
  await postSpans(server.url, [aSpan({ ...OLD_STYLE, ...attributes }, { status, events: [...more, ...events] })]);
  expect((await server.get('summary')).failed).toBe(1);
  expect(await everythingStored()).not.toContain('patient');
});

it('takes an empty value as absent, and an odd one as no reason to fail the batch', async () => {
  const withValue = (key, value) => {
    const span = aSpan(OLD_STYLE);
    return { ...span, attributes: [...span.attributes, { key, value }] };
  };
  const response = await postSpans(server.url, [
    withValue('gen_ai.response.model', {}),
    withValue('gen_ai.operation.name', { stringValue: { toString: 1 } }),
  ]);
  expect([await response.json(), (await server.get('summary')).calls]).toEqual([{}, 1]);
});
