import { expect, vi } from 'vitest';
import { FORMATS } from '../../testing/clients.ts';
import { PIXEL, providerAt } from '../../testing/conversations.ts';
import { it, useFakeTime } from '../../testing/fake-time.ts';
import { observe, post, postChat, startAgent, useAgent } from '../../testing/harness.ts';

useFakeTime();
useAgent();
vi.spyOn(console, 'warn').mockImplementation(() => {});

const PDF = Buffer.from('%PDF-1.4 a small document').toString('base64');
const CACHE = { cachePoint: { type: 'default' } };
const user = (...content) => ({ role: 'user', content });
const postConverse = (sim, body) => post(`${sim.url}/model/m/converse`, { messages: [user({ text: 'Hi' })], ...body });

/** Sends a request whose own provider is down. Gives the call's last attempt, and the body that the target got. */
async function move({ sim, other }, to, target, send) {
  sim.always({ fail: 'model_not_found' });
  const name = to === 'bedrock' ? to : 'spare';
  startAgent({
    providers: { [name]: providerAt(to, other, 'key-of-the-spare') },
    classes: { any: [{ ...target, model: `${name}/${target.model}` }] },
    defaults: { fallback: 'any' },
  });
  const { report } = await observe({}, send);
  expect(other.requests[0]?.refusal).toBeUndefined();
  return { attempt: report.attempts.at(-1), body: other.requests[0]?.body };
}

it('gives documents plain names that differ, and text beside them', async ({ sim, other }) => {
  const file = (filename) => ({ type: 'file', file: { filename, file_data: `data:application/pdf;base64,${PDF}` } });
  const messages = [user(file('Q1  report.pdf'), file('Q1  report.pdf'), file('報告'))];
  const { body } = await move({ sim, other }, 'bedrock', { model: 'm' }, () => postChat(sim, { messages }));
  expect(body.messages[0].content.map(({ document, text }) => document?.name ?? text)).toEqual([
    'Q1 report pdf (1)',
    'Q1 report pdf (2)',
    'Document (3)',
    'See the attachment.',
  ]);
});

it('tells earlier tool calls in words when no tools are offered', async ({ sim, other }) => {
  const messages = [
    { role: 'user', content: 'Weather?' },
    { role: 'assistant', tool_calls: [{ id: 'a', type: 'function', function: { name: 'f', arguments: '{"x":1}' } }] },
    { role: 'tool', tool_call_id: 'a', content: 'Rain' },
  ];
  const { body } = await move({ sim, other }, 'bedrock', { model: 'm' }, () => postChat(sim, { messages }));
  expect(body.messages.slice(1).map(({ content }) => content)).toEqual([
    [{ text: 'I called the tool f with {"x":1}' }],
    [{ text: 'The tool returned: Rain' }],
  ]);
});

it("leaves what only Claude takes out for another maker's model", async ({ sim, other }) => {
  const { tools } = FORMATS.bedrock.tool('f', { type: 'object' }).toolConfig;
  const { body, attempt } = await move({ sim, other }, 'bedrock', { model: 'meta.llama3-3-70b-instruct-v1:0' }, () =>
    postConverse(sim, {
      messages: [user({ text: 'Hi' }, CACHE)],
      toolConfig: { tools: [...tools, CACHE], toolChoice: { tool: { name: 'f' } } },
      additionalModelRequestFields: { top_k: 5, anthropic_beta: ['x'] },
    }),
  );
  expect(body).toEqual({
    messages: [user({ text: 'Hi' })],
    toolConfig: { tools },
    system: [{ text: expect.stringContaining('f') }],
  });
  expect(attempt.adjusted.toSorted()).toEqual(['tool_choice', 'top_k']);
});

it("carries a document, and a tool result's JSON and image", async ({ sim, other }) => {
  const image = { image: { format: 'png', source: { bytes: PIXEL } } };
  const messages = [
    user({ text: 'Read it' }, { document: { format: 'pdf', name: 'Report', source: { bytes: PDF } } }),
    { role: 'assistant', content: [{ toolUse: { toolUseId: 'a', name: 'f', input: {} } }] },
    user({ toolResult: { toolUseId: 'a', content: [{ json: { rows: 7 } }, image] } }),
  ];
  const { body } = await move({ sim, other }, 'anthropic', { model: 'm' }, () =>
    postConverse(sim, { messages, ...FORMATS.bedrock.tool('f', { type: 'object' }) }),
  );
  for (const part of [PDF, PIXEL, 'rows']) expect(JSON.stringify(body)).toContain(part);
});

const withImage = (source) => ({ messages: [user({ image: { format: 'png', source } })] });

it.for([
  ['a guardrail', { guardrailConfig: { guardrailIdentifier: 'g', guardrailVersion: '1' } }, 'provider_state'],
  ['an S3 location', withImage({ s3Location: { uri: 's3://bucket/key' } }), 'provider_state'],
  ['video', { messages: [user({ video: { format: 'mp4', source: { bytes: PIXEL } } })] }, 'untranslatable'],
  ['images', withImage({ bytes: PIXEL }), 'no_vision', { vision: false }],
])('declines %s', async ([message, request, why, target], { sim, other }) => {
  const moved = await move({ sim, other }, 'anthropic', { model: 'm', ...target }, () => postConverse(sim, request));
  expect(moved).toMatchObject({ attempt: { why, message: expect.stringContaining(message) }, body: undefined });
});
