import { describe, expect, vi } from 'vitest';
import { APIS, KEY } from '../testing/clients.ts';
import { PIXEL, providerAt } from '../testing/conversations.ts';
import { it, useFakeTime } from '../testing/fake-time.ts';
import { observe, post, postChat, startAgent, useAgent } from '../testing/harness.ts';

useFakeTime();
useAgent();
vi.spyOn(console, 'warn').mockImplementation(() => {});
const PDF = Buffer.from('%PDF-1.4 a small document').toString('base64');
const sent = (sim) => JSON.stringify(sim.requests.at(-1).body);

/** The app's provider is down. The model's name is new each time, as what a target has refused is remembered by it. */
function setUp(sim, other, to, { target, defaults, ...options } = {}) {
  sim.always({ fail: 'model_not_found' });
  return startAgent({
    providers: { first: { baseUrl: sim.url }, second: providerAt(to, other, 'key-of-the-second') },
    classes: { any: [{ model: `second/spare-${new URL(other.url).hostname}`, ...target }] },
    defaults: { fallback: 'any', ...defaults },
    ...options,
  });
}

const postMessages = (sim, body) =>
  post(
    `${sim.url}/v1/messages`,
    { model: 'm', max_tokens: 4000, ...body },
    { headers: { 'anthropic-version': '1', 'x-api-key': KEY } },
  );

const toolTurn = (content, lead = []) => [
  { role: 'user', content: 'Look it up' },
  { role: 'assistant', content: [...lead, { type: 'tool_use', id: 'toolu_1', name: 'fetch', input: {} }] },
  { role: 'user', content: [{ type: 'tool_result', tool_use_id: 'toolu_1', content }] },
];
const tools = [{ name: 'fetch', input_schema: { type: 'object' } }];
/** The first simulator did not sign the block below, so its failure can be a refusal. */
const ON_REFUSAL = { fallbackOn: ['invalid_request', 'model_not_found'] };
const THINKING = { type: 'thinking', thinking: 'Private thoughts', signature: 'signed-elsewhere' };

describe.each(APIS)('to %s', (to) => {
  it("carries a tool result's text, image and documents", async ({ sim, other }) => {
    setUp(sim, other, to);
    const messages = toolTurn([
      { type: 'text', text: 'Three files' },
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data: PIXEL } },
      { type: 'document', source: { type: 'base64', media_type: 'application/pdf', data: PDF } },
      { type: 'document', title: 'Notes', source: { type: 'text', media_type: 'text/plain', data: 'Plain words' } },
    ]);
    expect((await postMessages(sim, { messages, tools })).status).toBe(200);
    for (const part of ['Three files', PIXEL, PDF, 'Plain words', 'Notes']) expect(sent(other)).toContain(part);
  });

  it('leaves reasoning behind, and lists it', async ({ sim, other }) => {
    setUp(sim, other, to, { defaults: ON_REFUSAL });
    const body = { messages: toolTurn('Found', [THINKING]), tools, thinking: { type: 'enabled', budget_tokens: 1024 } };
    const { report } = await observe({}, () => postMessages(sim, body));
    expect([report.outcome, report.attempts.at(-1).adjusted.toSorted()]).toEqual([
      'rescued',
      ['reasoning', 'thinking'],
    ]);
    expect(sent(other)).not.toMatch(/Private thoughts|signed-elsewhere/);
  });

  it("declines it under onForeignReasoning: 'decline'", async ({ sim, other }) => {
    setUp(sim, other, to, { defaults: { ...ON_REFUSAL, onForeignReasoning: 'decline' } });
    const { report } = await observe({}, () => postMessages(sim, { messages: toolTurn('Found', [THINKING]), tools }));
    expect([other.requests, report.attempts.at(-1).why]).toEqual([[], 'provider_state']);
  });

  it('keeps a prefilled answer, and asks for the rest', async ({ sim, other }) => {
    setUp(sim, other, to);
    const messages = [
      { role: 'user', content: 'Count' },
      { role: 'assistant', content: 'One, two,' },
    ];
    const { report } = await observe({}, () => postMessages(sim, { messages }));
    expect([report.attempts.at(-1).adjusted, sent(other)]).toEqual([
      ['prefill'],
      expect.stringMatching(/One, two,.*Continue/),
    ]);
  });
});

it("never exports the name of a field that is the app's own", async ({ sim, other }) => {
  const { spans } = setUp(sim, other, 'anthropic');
  await postChat(sim, { patient_vrabel: true, seed: 7 });
  await postChat(sim, { patient_vrabel: { born: 1970 } });
  expect(spans.map(({ attributes }) => attributes['llm.outcome'])).toEqual(['rescued', 'failed']);
  expect(JSON.parse(spans[0].attributes['llm.attempts']).at(-1).adjusted.toSorted()).toEqual(['other', 'seed']);
  expect(JSON.stringify(spans.map(({ attributes }) => attributes))).not.toContain('vrabel');
});

describe('a target that refuses a setting by name', () => {
  const refusal = (status, error) => ({ status, body: JSON.stringify(error) });

  it.for([
    [
      { temperature: 0.2, top_p: 0.5 },
      400,
      { error: { message: "Unsupported value: 'temperature' does not support 0.2" } },
      { top_p: 0.5 },
    ],
    [{ seed: 4 }, 400, { error: { message: 'Not supported with this model.', param: 'seed' } }, {}],
    [
      { min_p: 0.1, user: 'u' },
      422,
      { detail: [{ type: 'extra_forbidden', loc: ['body', 'min_p'], msg: 'Extra inputs' }] },
      { user: 'u' },
    ],
    [
      { max_tokens: 9000 },
      400,
      { error: { message: 'max_tokens must be at most 4,096, got 9000' } },
      { max_tokens: 4096 },
    ],
    [
      { max_tokens: 900 },
      400,
      { error: { message: "'max_tokens' is not supported. Use 'max_completion_tokens' instead." } },
      { max_completion_tokens: 900 },
    ],
  ])(
    'is sent %j once more without it, and never again',
    async ([settings, status, error, expected], { sim, other }) => {
      setUp(sim, other, 'openai-chat');
      other.script(refusal(status, error));
      const { reports } = await observe({}, async () => [await postChat(sim, settings), await postChat(sim, settings)]);
      expect(reports.map(({ outcome }) => outcome)).toEqual(['rescued', 'rescued']);
      expect(reports[0].attempts[1]).toMatchObject({ decision: 'retry', why: 'setting_refused' });
      expect(other.requests.slice(1).map(({ body: { model: _, messages: __, ...rest } }) => rest)).toEqual([
        expected,
        expected,
      ]);
    },
  );

  it.for([
    ['names nothing that was sent', "The last message must have the role 'user', and top_k is unknown", 1],
    ['goes on refusing', 'temperature and seed are out of range: "seed"', 2],
  ])('gets no more tries if it %s', async ([, message, requests], { sim, other }) => {
    setUp(sim, other, 'openai-chat');
    other.always(refusal(400, { error: { message } }));
    expect([(await postChat(sim, { temperature: 0.2, seed: 1 })).status, other.requests.length]).toEqual([
      404,
      requests,
    ]);
  });

  it("is not the app's own provider", async ({ sim, other }) => {
    setUp(sim, other, 'openai-chat');
    sim.always(refusal(400, { error: { message: 'temperature is out of range' } }));
    expect([(await postChat(sim, { temperature: 0.2 })).status, sim.requests.length]).toEqual([400, 1]);
  });
});

it('records on a sample of healthy calls whether they could have moved', async ({ sim, other }) => {
  const { spans } = setUp(sim, other, 'anthropic');
  sim.always({});
  for (let call = 0; call < 500; call++) await postChat(sim, call % 2 ? { logprobs: true } : {});
  const sampled = spans.map(({ attributes }) => attributes).filter((attributes) => 'llm.fallback_ready' in attributes);
  expect([sampled.length > 110, sampled.length < 145, other.requests.length]).toEqual([true, true, 0]);
  expect(
    sampled.slice(0, 2).map((attributes) => [attributes['llm.fallback_ready'], attributes['llm.fallback_blocker']]),
  ).toEqual([
    [true, undefined],
    [false, 'untranslatable: the field "logprobs" cannot be translated'],
  ]);
});

it('sends a healthy request byte for byte, with classes configured', async ({ sim, other }) => {
  setUp(sim, other, 'anthropic');
  sim.always({});
  const body =
    '{ "model": "deepseek-chat",  "messages": [{"role":"user","content":"Hi"}], "seed": 12345678901234567890 }';
  const network = vi.spyOn(sim, 'fetch');
  await fetch(`${sim.url}/v1/chat/completions`, { method: 'POST', body });
  expect(network.mock.calls[0][1].body).toBe(body);
});
