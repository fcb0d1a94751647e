import { describe, expect } from 'vitest';
import { providerAt } from '../testing/conversations.ts';
import { it, useFakeTime } from '../testing/fake-time.ts';
import { observe, postChat, startAgent, useAgent } from '../testing/harness.ts';
import { classifyLlmError } from './classify-llm-error.ts';

useFakeTime();
useAgent();

const USED = { prompt_tokens: 9, completion_tokens: 2048 };
const UNUSED = { prompt_tokens: 0, completion_tokens: 0 };
const TOOLS = { tools: [{ type: 'function', function: { name: 'stock', parameters: { type: 'object' } } }] };
const AFTER_TOOL = {
  messages: [
    { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'stock', arguments: '{}' } }] },
    { role: 'tool', tool_call_id: 'a', content: 'Done' },
  ],
};
const CALL = '{"name":"stock","arguments":{"symbol":"X"}}';
const VARIED = Array.from({ length: 500 }, (_, row) => `Row ${row} is fine.`).join('\n');

function reply(message, finish_reason, usage, stream) {
  if (!stream) return { status: 200, body: JSON.stringify({ choices: [{ message, finish_reason }], usage }) };
  const events = [{ choices: [{ delta: message }] }, { choices: [{ delta: {}, finish_reason }], usage }];
  const body = `${events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')}data: [DONE]\n\n`;
  return { status: 200, body, headers: { 'content-type': 'text/event-stream' } };
}
const ask = (sim, body, policy = {}) => observe(policy, async () => (await postChat(sim, body)).text());

describe.each([false, true])('streamed: %s', (stream) => {
  it.for([
    ['invalid_tool_call tool_call_as_text', { content: CALL }, 'stop', TOOLS],
    ['invalid_tool_call tool_call_as_text', { content: `\`\`\`json\n[${CALL}]\n\`\`\`` }, 'stop', TOOLS],
    [
      'invalid_tool_call tool_call_as_text',
      { content: `One moment.\n<tool_call>\n${CALL}\n</tool_call>` },
      'stop',
      TOOLS,
    ],
    ['invalid_tool_call tool_call_as_text', { content: '<function=stock>{}</function>' }, 'stop', TOOLS],
    ['invalid_tool_call missing_tool_call', { content: '' }, 'tool_calls', TOOLS],
    ['invalid_tool_call required_tool_not_called', { content: 'No.' }, 'stop', { ...TOOLS, tool_choice: 'required' }],
    ['invalid_request reasoning_spent_limit', { content: '' }, 'length', {}],
    ['invalid_request reasoning_spent_limit', { reasoning_content: VARIED }, 'length', {}],
    ['invalid_request reasoning_spent_limit', { content: `<think>${VARIED}` }, 'length', {}],
    ['unknown only_reasoning', { content: '', reasoning_content: 'Hm.' }, 'stop', {}],
    ['unknown repetition', { content: `So. ${'I am sorry about that. '.repeat(500)}I am` }, 'length', {}],
  ])('%s fails once, and the app gets the body', async ([verdict, message, finish, request], { sim }) => {
    const answer = reply(message, finish, USED, stream);
    sim.always(answer);
    const { value, report } = await ask(sim, { ...request, stream });
    expect(`${report.outcome} ${report.errorCategory} ${report.errorReason}`).toBe(`failed ${verdict}`);
    expect([value, sim.requests.length]).toEqual([answer.body, 1]);
  });

  it.for([
    ['an empty turn after a tool result', { content: '' }, 'stop', UNUSED, AFTER_TOOL],
    ['a silence that was paid for', { content: '' }, 'stop', { prompt_tokens: 9, completion_tokens: 1 }, {}],
    ['a health check', { content: '' }, 'length', { prompt_tokens: 9, completion_tokens: 1 }, {}],
    ["a call's JSON with no tools offered", { content: CALL }, 'stop', USED, {}],
    ['JSON that names no offered tool', { content: '{"name":"Ada","arguments":[]}' }, 'stop', USED, TOOLS],
    ['a call quoted as code', { content: `Write \`<tool_call>${CALL}</tool_call>\`.` }, 'stop', USED, TOOLS],
    ['a varied answer cut by the limit', { content: VARIED }, 'length', USED, {}],
    ['repetition that ends by itself', { content: 'la '.repeat(900) }, 'stop', USED, {}],
    ['an empty function_call', { content: 'Hi', function_call: { name: '', arguments: '' } }, 'stop', USED, {}],
  ])('%s is ok', async ([, message, finish, usage, request], { sim }) => {
    sim.always(reply(message, finish, usage, stream));
    expect((await ask(sim, { ...request, stream })).report.outcome).toBe('ok');
  });

  const empty = reply({ content: '' }, 'stop', UNUSED, stream);

  it('retries an empty answer unseen', async ({ sim }) => {
    const good = reply({ content: 'Hi' }, 'stop', USED, stream);
    sim.script(empty, good);
    const { value, report } = await ask(sim, { stream });
    expect([value, report.outcome, report.attempts[0].reason]).toEqual([good.body, 'rescued', 'empty_answer']);
  });

  it('gives the app the second empty answer unchanged', async ({ sim }) => {
    sim.always(empty);
    const { value, report } = await ask(sim, { stream });
    expect([value, report.outcome, sim.requests.length]).toEqual([empty.body, 'failed', 2]);
  });

  it('falls back after one retry, and stays with a fallback that answered', async ({ sim, other, third }) => {
    const providers = { b: providerAt('openai-chat', other, 'b-key'), c: providerAt('openai-chat', third, 'c-key') };
    startAgent({ providers, classes: { any: ['b/m', 'c/m'] } });
    sim.always(empty);
    other.always(reply({ content: '' }, 'length', USED, stream));
    const { report } = await ask(sim, { stream }, { fallback: 'any' });
    expect([sim, other, third].map(({ requests }) => requests.length)).toEqual([2, 1, 0]);
    expect(report.errorReason).toBe('reasoning_spent_limit');
  });
});

const gemini = (finishReason) => ({ candidates: [{ content: { parts: [{ text: 'Hi' }] }, finishReason }] });
const chat = (choice) => ({ choices: [{ message: { content: 'Hi' }, ...choice }] });

it.for([
  [gemini('TOO_MANY_TOOL_CALLS'), 'invalid_tool_call'],
  [gemini('MALFORMED_RESPONSE'), 'malformed_structured_output'],
  [gemini('MISSING_THOUGHT_SIGNATURE'), 'invalid_request'],
  [gemini('NO_IMAGE'), 'unknown'],
  [gemini('LANGUAGE'), 'content_refused'],
  [gemini('CONTINUATION'), undefined],
  [{ type: 'message', stop_reason: 'schema_enforcement_failed' }, 'malformed_structured_output'],
  [chat({ finish_reason: 'aborted' }), 'provider_unavailable'],
  [chat({ finish_reason: 'stop', native_finish_reason: 'MALFORMED_FUNCTION_CALL' }), 'invalid_tool_call'],
  [chat({ finish_reason: 'stop', native_finish_reason: 'STOP' }), undefined],
])('reads the finish reason of %j', ([body, category]) => {
  expect(classifyLlmError({ status: 200, body })?.category).toBe(category);
});

it('fails a stream that is cut when one of two choices has finished', async ({ sim }) => {
  const first = { choices: [{ index: 0, delta: { content: 'Hi' }, finish_reason: 'stop' }] };
  sim.always({ status: 200, body: `data: ${JSON.stringify(first)}\n\n` });
  const outcomes = [await ask(sim, { stream: true, n: 2 }), await ask(sim, { stream: true })];
  expect(outcomes.map(({ report }) => report.errorCategory)).toEqual(['stream_interrupted', 'none']);
});
