import { RetryBudget } from '@faultscope/core';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { CHAT_BODY, observe, post, QUICK, startAgent } from '../testing/harness.ts';
import { processState } from './process-state.ts';

const realFetch = processState.underlyingFetch;
const network = vi.fn();
/** A greeting, in Chat Completions, Anthropic's Messages and Converse at once. */
const ANSWER = {
  choices: [{ message: { content: 'Hi' } }],
  content: [{ type: 'text', text: 'Hi' }],
  output: { message: { content: [{ text: 'Hi' }] } },
};
let run = {};

beforeEach(() => {
  processState.underlyingFetch = network.mockReset().mockImplementation(async () => Response.json(ANSWER));
  run = startAgent({ ...QUICK, providers: { local: { baseUrl: 'http://localhost:8000/v1/' } } });
});
afterEach(async () => {
  processState.underlyingFetch = realFetch;
  await run.agent.shutdown();
});

const { messages } = CHAT_BODY;

describe('recognition', () => {
  it.each([
    ['https://api.openai.com/v1/embeddings', { model: 'e', input: 'x' }, 'openai e embeddings'],
    ['https://api.openai.com/v1/completions', { model: 'm', prompt: 'x' }, 'openai m text_completion'],
    [
      'https://r.openai.azure.com/openai/deployments/prod/chat/completions?api-version=1',
      { messages },
      'azure prod chat',
    ],
    [
      'https://generativelanguage.googleapis.com/v1beta/interactions',
      { model: 'g', input: 'x' },
      'gemini g generate_content',
    ],
    [
      'https://generativelanguage.googleapis.com/v1beta/models/e-1:embedContent?key=k',
      { content: {} },
      'gemini e-1 embeddings',
    ],
    [
      'https://us-aiplatform.googleapis.com/v1/publishers/anthropic/models/c@1:rawPredict',
      { anthropic_version: 'v' },
      'vertex c@1 chat',
    ],
    ['http://localhost:11434/api/chat', { ...CHAT_BODY, stream: false }, 'ollama m chat'],
    ['https://api.cohere.com/v2/chat', CHAT_BODY, 'cohere m chat'],
    ['https://ai-gateway.vercel.sh/v3/ai/language-model', { prompt: messages }, 'vercel openai/m chat'],
    [
      'https://bedrock-runtime.us-east-1.amazonaws.com/model/a.b-v1%3A0/converse',
      { messages },
      'bedrock a.b-v1:0 chat',
    ],
    ['http://localhost:8000/v1/chat/completions/', CHAT_BODY, 'local m chat'],
    ['http://localhost:8000/v10/chat/completions', CHAT_BODY, 'localhost:8000 m chat'],
  ])('classifies and retries %s', async (url, body, expected) => {
    network.mockResolvedValueOnce(new Response('', { status: 503 }));
    const { report } = await observe({}, () =>
      post(url, body, { headers: url.includes('vercel') ? { 'ai-language-model-id': 'openai/m' } : {} }),
    );
    expect([
      `${report.provider} ${report.model} ${report.operation}`,
      report.outcome,
      network.mock.calls.length,
    ]).toEqual([expected, 'rescued', 2]);
  });

  it.each([
    ['https://sms.example.com/v1/messages', { method: 'POST', body: '{"to":"+1","messages":[{"text":"hi"}]}' }],
    ['https://api.openai.com/v1/files', { method: 'POST', body: JSON.stringify(CHAT_BODY) }],
    ['https://api.anthropic.com/v1/messages/batches', { method: 'POST', body: '{"requests":[]}' }],
    ['https://api.anthropic.com/v1/messages/count_tokens', { method: 'POST', body: JSON.stringify(CHAT_BODY) }],
    ['https://api.openai.com/v1/chat/completions', { method: 'GET' }],
    ['https://api.openai.com/v1/chat/completions', { method: 'POST', body: 'not json' }],
    ['https://api.openai.com/v1/chat/completions', { method: 'POST', body: new ReadableStream() }],
  ])('leaves %s %j untouched', async (url, init) => {
    const response = new Response('', { status: 503 });
    network.mockResolvedValueOnce(response);
    expect(await fetch(url, init)).toBe(response);
    expect([network.mock.calls.length, network.mock.calls[0][1] === init, run.spans]).toEqual([1, true, []]);
  });
});

describe('a retry', () => {
  const url = 'https://api.openai.com/v1/chat/completions';

  it('forwards unknown fields, and is not changed by what the app does to its objects', async () => {
    network.mockResolvedValueOnce(new Response('', { status: 503 }));
    const init = {
      method: 'post',
      body: Buffer.from(JSON.stringify(CHAT_BODY)),
      headers: { authorization: 'a' },
      dispatcher: 'mine',
    };
    const response = fetch(new URL(url), init);
    init.headers.authorization = 'b';
    init.body.fill(0);
    await response;
    const [, sent] = network.mock.calls[1];
    expect([sent.dispatcher, sent.headers.get('authorization'), JSON.parse(sent.body)]).toEqual([
      'mine',
      'a',
      CHAT_BODY,
    ]);
  });

  it('is not made twice, nor does the call fail, when the agent itself has a fault', async () => {
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    network.mockResolvedValueOnce(new Response('down', { status: 503 }));
    vi.spyOn(RetryBudget.prototype, 'hasRoom').mockImplementationOnce(() => JSON.parse('a private text'));
    const response = await post(url);
    expect([response.status, await response.text(), network.mock.calls.length, run.spans.length]).toEqual([
      503,
      'down',
      1,
      1,
    ]);
    expect(warn.mock.calls).toEqual([[expect.not.stringContaining('private')]]);
  });
});
