import { DEFAULT_TEXT } from '@faultscope/simulator';
import { AzureOpenAI } from 'openai';
import { afterEach, describe, expect, vi } from 'vitest';
import { processState } from '../hosts/process-state.ts';
import { register, withOperation } from '../index.ts';
import { FORMATS, KEY, openai, streamed } from '../testing/clients.ts';
import { providerAt } from '../testing/conversations.ts';
import { it, sleep, useFakeTime } from '../testing/fake-time.ts';
import { CHAT_BODY, observe, postChat, startAgent } from '../testing/harness.ts';

useFakeTime();

const { ask } = FORMATS['openai-chat'];
const path = (report) => report.attempts.map(({ model, skipped, why }) => (skipped ? `${model} ${why}` : model));

function setUp(
  { sim, other, third = other },
  strong = ['a/m', 'b/spare'],
  defaults = { fallback: ['strong', 'weak'] },
) {
  return startAgent({
    providers: {
      a: providerAt('openai-chat', sim, 'our-own-key'),
      b: providerAt('openai-chat', other, 'key-of-b'),
      c: providerAt('anthropic', third, async () => 'key-of-c'),
    },
    classes: { strong, weak: ['c/small'] },
    defaults: { retry: { baseDelayMs: 1 }, ...defaults },
    operations: { legal: { fallback: false } },
  });
}

afterEach(async () => {
  await processState.registration?.agent.shutdown();
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

describe('in the same format', () => {
  const body = { ...CHAT_BODY, logit_bias: { 7: 1 }, n: 2, vendor_field: { a: [1] } };

  it("keeps every field, and on the same provider the request's own key", async ({ sim, other }) => {
    setUp({ sim, other }, ['a/m', 'a/org/sibling', 'b/spare']);
    sim.always({ fail: 'model_not_found' });
    await openai(sim, { defaultHeaders: { 'x-tenant': 't' } }).chat.completions.create(body);
    expect(sim.requests[1]).toMatchObject({
      body: { ...body, model: 'org/sibling' },
      headers: { authorization: `Bearer ${KEY}`, 'x-tenant': 't' },
    });
    expect(other.requests[0].body).toEqual({ ...body, model: 'spare' });
    expect([other.requests[0].headers.authorization, other.requests[0].headers['x-tenant']]).toEqual([
      'Bearer key-of-b',
      undefined,
    ]);
  });

  it.for([
    ['a key', { apiKey: 'east-key' }, 'west-key', { 'api-key': 'west-key' }],
    [
      'a refreshing token',
      { azureADTokenProvider: async () => 'east-token' },
      async () => 'west-token',
      { authorization: 'Bearer west-token' },
    ],
  ])('reaches another Azure region with %s', async ([, credential, apiKey, expected], { sim, other }) => {
    const region = ({ url }) => ({
      api: 'openai-chat',
      baseUrl: `${url}/openai`,
      apiKey,
      query: { 'api-version': '2026-01-01' },
    });
    const classes = {
      chat: [
        { model: 'east/gpt', deployment: 'm' },
        { model: 'west/gpt', deployment: 'prod-west' },
      ],
    };
    startAgent({
      providers: { east: region(sim), west: region(other) },
      classes,
      defaults: { fallback: 'same-class' },
    });
    sim.always({ fail: 'quota_exceeded' });
    await new AzureOpenAI({ endpoint: sim.url, apiVersion: '2025-01-01', ...credential }).chat.completions.create(body);
    expect(other.requests).toMatchObject([
      {
        url: '/openai/deployments/prod-west/chat/completions?api-version=2026-01-01',
        headers: expected,
        body: { ...body, model: 'prod-west' },
      },
    ]);
    expect(JSON.stringify(other.requests)).not.toContain('east-');
  });
});

it('shows a downgrade on the span, in the report and in the headers', async ({ sim, other, third }) => {
  const { spans } = setUp({ sim, other, third });
  sim.always({ fail: 'model_overloaded' });
  other.always({ fail: 'auth_error' });
  const { value, report } = await observe({}, () => postChat(sim));
  expect(path(report)).toEqual(['m', 'm', 'spare', 'small']);
  expect(report).toMatchObject({
    outcome: 'rescued',
    provider: 'c',
    fallbackUsed: true,
    requestedClass: 'strong',
    servedClass: 'weak',
    downgraded: true,
    retryCount: 3,
  });
  expect(spans[0].attributes).toMatchObject({
    'llm.requested_model': 'm',
    'llm.model': 'small',
    'llm.fallback_used': true,
    'llm.downgraded': true,
    'llm.served_class': 'weak',
  });
  expect(Object.fromEntries(value.headers)).toMatchObject({
    'x-faultscope-requested-model': 'a/m',
    'x-faultscope-served-model': 'c/small',
    'x-faultscope-requested-class': 'strong',
    'x-faultscope-served-class': 'weak',
    'x-faultscope-downgraded': 'true',
  });
});

it('gives the app the failure of the model that it asked for when all fail', async ({ sim, other }) => {
  setUp({ sim, other });
  sim.always({ fail: 'quota_exceeded' });
  other.always({ fail: 'provider_unavailable' });
  for (const expected of [
    ['m', 'spare', 'small', 'small'],
    ['m circuit_open', 'spare', 'spare', 'small', 'm'],
  ]) {
    const { error, report } = await observe({}, () => ask(sim));
    expect([error.code, path(report)]).toEqual(['insufficient_quota', expected]);
    expect(report).toMatchObject({
      outcome: 'failed',
      model: 'm',
      errorCategory: 'quota_exceeded',
      fallbackUsed: false,
    });
  }
});

describe('no fallback', () => {
  const quota = { fail: 'quota_exceeded' };
  it.for([
    ['when pinned', { pinned: true }, quota, ask, 'pinned'],
    [
      'under a pin from outside',
      { pinned: true },
      quota,
      (sim) => withOperation({ pinned: false, fallback: 'strong' }, () => ask(sim)),
      'pinned',
    ],
    ['with fallback: false', 'legal', quota, ask, 'permanent'],
    ['for a refusal', { fallbackOn: ['content_refused'] }, { fail: 'content_refused' }, ask, 'permanent'],
    ['for an embedding', {}, quota, (sim) => openai(sim).embeddings.create({ model: 'm', input: 'x' }), 'permanent'],
    [
      'after content',
      {},
      { ...quota, inside200: true, afterChunks: 1 },
      (sim) => streamed('openai-chat', sim),
      'content_delivered',
    ],
    ["off a customer's key", { byok: true }, quota, ask, 'no_compatible_target'],
    ['when the provider may have acted', { sideEffects: true }, { fail: 'provider_unavailable' }, ask, 'side_effects'],
  ])('%s', async ([, policy, reply, call, why], { sim, other }) => {
    setUp({ sim, other });
    sim.always(reply);
    const { report } = await observe(policy, () => call(sim));
    expect([sim.requests.length, other.requests.length, report.attempts[0].why]).toEqual([1, 0, why]);
  });

  it('unless it is configured, nor in observe mode', async ({ sim, other }) => {
    setUp({ sim, other }, undefined, {});
    sim.always(quota);
    await postChat(sim);
    const { report } = await observe({ mode: 'observe', fallback: 'strong' }, () => postChat(sim));
    expect([other.requests.length, report.attempts[0].decision]).toEqual([0, 'fallback']);
  });
});

it('skips each incompatible target with its reason', async ({ sim, other }) => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  vi.stubEnv('GROQ_API_KEY', '');
  const unfit = [
    { model: 'b/1', tools: false },
    { model: 'b/2', jsonSchema: false },
    { model: 'b/3', vision: false },
    { model: 'b/4', contextWindow: 100 },
  ];
  setUp({ sim, other }, ['a/m', 'a/sibling', 'groq/0', ...unfit, 'b/spare']);
  expect(warn.mock.calls).toEqual([[expect.stringMatching(/groq\/0.*GROQ_API_KEY/)]]);
  sim.always({ fail: 'quota_exceeded' });
  other.always({ text: '{}' });
  const { tool, json } = FORMATS['openai-chat'];
  const messages = [
    { role: 'user', content: [{ type: 'image_url', image_url: { url: `data:image/png;base64,${'A'.repeat(4000)}` } }] },
  ];
  const { report } = await observe({}, () =>
    postChat(sim, { messages, ...tool('t', {}), ...json({ type: 'object' }) }),
  );
  expect(path(report)).toEqual([
    'm',
    'sibling same_account',
    '0 no_credential',
    '1 no_tools',
    '2 no_json_schema',
    '3 no_vision',
    '4 context_window',
    'spare',
  ]);
  expect(report.retryCount).toBe(1);
});

describe('an overflow', () => {
  const overflow = {
    status: 400,
    body: '{"error":{"message":"The maximum context length is 128,000 tokens, and you sent 150,000."}}',
  };

  it('goes only to a target that fits, by its declared or known window', async ({ sim, other }) => {
    setUp({ sim, other }, ['a/m', 'b/mystery', 'b/gpt-4o', { model: 'b/tight', contextWindow: 140_000 }, 'b/gpt-4.1']);
    sim.always(overflow);
    const { report } = await observe({}, () => postChat(sim));
    expect(path(report)).toEqual([
      'm',
      'mystery context_window',
      'gpt-4o context_window',
      'tight context_window',
      'gpt-4.1',
    ]);
  });

  it('goes to onOverflow for one more try', async ({ sim }) => {
    startAgent();
    sim.script(overflow, {}, overflow, overflow);
    const onOverflow = vi.fn(async (request) => ({ ...request, messages: [{ role: 'user', content: 'Less' }] }));
    expect(await observe({ onOverflow }, () => ask(sim))).toMatchObject({
      value: DEFAULT_TEXT,
      report: { outcome: 'rescued', fallbackUsed: false },
    });
    expect(sim.requests[1].body.messages[0].content).toBe('Less');
    expect((await observe({ onOverflow }, () => ask(sim))).error.status).toBe(400);
    expect([sim.requests.length, onOverflow.mock.calls.length]).toEqual([4, 2]);
  });
});

it("does not follow a fallback target's redirect", async ({ sim, other, third }) => {
  setUp({ sim, other }, undefined, { fallback: 'weak' });
  sim.always({ fail: 'quota_exceeded' });
  other.always({ status: 307, headers: { location: `${third.url}/v1/messages` } });
  expect([(await postChat(sim)).status, other.requests.length, third.requests.length]).toEqual([429, 1, 0]);
});

it("spares a spent account, leaves another tenant's alone, and returns after recovery", async ({ sim, other }) => {
  setUp({ sim, other });
  sim.always(({ headers }) => (headers.authorization.includes(KEY) ? { fail: 'quota_exceeded' } : {}));
  const { reports } = await observe({}, async () => {
    for (let call = 0; call < 200; call++) await ask(sim);
  });
  expect(reports.filter((report) => report.outcome === 'rescued').length).toBe(200);
  expect(sim.requests.length).toBeLessThanOrEqual(5);
  expect(reports[1]).toMatchObject({
    retryCount: 0,
    attempts: [{ model: 'm', skipped: true, why: 'circuit_open', category: 'quota_exceeded' }, { model: 'spare' }],
  });
  expect(path((await observe({}, () => postChat(sim))).report)).toEqual(['m']);
  expect(path((await observe('legal', () => ask(sim))).report)).toEqual(['m']);

  sim.always({});
  await sleep(31_000);
  const probing = await observe({}, () => Promise.all([ask(sim), ask(sim), ask(sim)]));
  expect(probing.reports.map((report) => report.model)).toEqual(['m', 'spare', 'spare']);
  expect(path((await observe({}, () => ask(sim))).report)).toEqual(['m']);
});

it.for([
  [{ operations: { job: { fallback: ['fast'] } } }, 'operations.job.fallback: unknown class "fast"'],
  [{ classes: { fast: ['opneai/m'] } }, 'classes.fast.0: unknown provider "opneai"'],
  [{ classes: { fast: ['gpt-4.1'] } }, 'classes.fast.0: expected "provider/model"'],
  [{ classes: { fast: [{ model: 'openai/m', window: 1 }] } }, 'classes.fast.0.window: unknown option'],
  [
    { classes: { fast: ['local/m'] }, providers: { local: { baseUrl: 'http://localhost' } } },
    'providers.local.api: required',
  ],
])('throws on %j', ([options, message]) => {
  expect(() => register(options)).toThrow(message);
});
