// Bedrock as a target, and signed requests that the agent changes. Every signature is recomputed.
import { devNull } from 'node:os';
import { DEFAULT_TEXT } from '@faultscope/simulator';
import { afterEach, beforeEach, describe, expect, vi } from 'vitest';
import { processState } from '../hosts/process-state.ts';
import {
  APP_KEYS,
  bedrock,
  converse,
  FetchHttpHandler,
  plainBedrock,
  textOf,
  verifySignature,
} from '../testing/aws.ts';
import { CONVERSE, FORMATS } from '../testing/clients.ts';
import { it, observe, startAgent } from '../testing/harness.ts';

const DEFAULT_KEYS = { accessKeyId: 'AKIDDEFAULT', secretAccessKey: 'secret-in-the-environment' };
const GONE = { fail: 'model_not_found' };
const CLAUDE = 'us.anthropic.claude-sonnet-4-5-20250929-v1:0';
const PROFILE = 'arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc';

const signer = (request) => {
  const keys = [APP_KEYS, DEFAULT_KEYS].find(({ accessKeyId }) => request.headers.authorization.includes(accessKeyId));
  return verifySignature(request, keys.secretAccessKey);
};
const setUp = (providers, target) =>
  startAgent({ providers, classes: { any: [target] }, defaults: { fallback: 'any' } });
/** A client that is not instrumented, and reaches the agent already signed, as the AI SDK's provider does. */
const overFetch = (sim, keys) =>
  plainBedrock(sim, { requestHandler: new FetchHttpHandler(), credentials: { ...keys }, maxAttempts: 1 });

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  vi.stubEnv('AWS_ACCESS_KEY_ID', DEFAULT_KEYS.accessKeyId);
  vi.stubEnv('AWS_SECRET_ACCESS_KEY', DEFAULT_KEYS.secretAccessKey);
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('AWS_CONFIG_FILE', devNull);
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', devNull);
});

afterEach(async () => {
  await processState.registration?.agent.shutdown();
  vi.unstubAllEnvs();
});

it('reaches Bedrock with the bearer key in the environment', async ({ sim, other }) => {
  vi.stubEnv('AWS_BEARER_TOKEN_BEDROCK', 'bedrock-key');
  vi.stubEnv('AWS_ENDPOINT_URL_BEDROCK_RUNTIME', other.url);
  setUp({}, `bedrock/${CLAUDE}`);
  sim.always(GONE);
  expect(await FORMATS.anthropic.ask(sim)).toBe(DEFAULT_TEXT);
  expect(other.requests).toMatchObject([{ model: CLAUDE, headers: { authorization: 'Bearer bedrock-key' } }]);
});

it.for([CLAUDE, PROFILE])('signs each attempt at %s with the default credentials', async (model, { sim, other }) => {
  vi.stubEnv('AWS_REGION', 'eu-west-1');
  setUp({ bedrock: { baseUrl: other.url } }, `bedrock/${model}`);
  sim.always(GONE);
  other.script({ fail: 'provider_unavailable' });
  expect(await FORMATS['openai-chat'].ask(sim)).toBe(DEFAULT_TEXT);
  expect(other.requests.map((request) => [request.model, signer(request)])).toEqual(
    Array(2).fill([model, 'AKIDDEFAULT/eu-west-1/bedrock']),
  );
});

describe.each([
  ['an instrumented client', bedrock, 'AKIDAPP'],
  ['plain fetch', (sim) => overFetch(sim, APP_KEYS), 'AKIDDEFAULT'],
])('a signed call through %s', (_name, client, keyId) => {
  it.for([false, true])('moves to another model in its region (streamed: %s)', async (stream, { sim }) => {
    setUp({ bedrock: { baseUrl: sim.url, region: 'us-east-1' } }, `bedrock/${CLAUDE}`);
    sim.script(GONE);
    expect(textOf(await converse(client(sim), CONVERSE, stream))).toBe(DEFAULT_TEXT);
    expect([sim.requests[1].model, signer(sim.requests[1])]).toEqual([CLAUDE, `${keyId}/us-east-1/bedrock`]);
  });

  it('moves to another region', async ({ sim, other }) => {
    setUp({ west: { api: 'bedrock', baseUrl: other.url, region: 'us-west-2' } }, 'west/m');
    sim.always(GONE);
    expect(textOf(await converse(client(sim), CONVERSE))).toBe(DEFAULT_TEXT);
    expect(other.requests.map(signer)).toEqual([`${keyId}/us-west-2/bedrock`]);
  });

  it('shows another provider nothing of its signature', async ({ sim, other }) => {
    setUp({ spare: { api: 'anthropic', baseUrl: other.url, apiKey: 'spare-key' } }, 'spare/m');
    sim.always(GONE);
    expect(textOf(await converse(client(sim), CONVERSE))).toBe(DEFAULT_TEXT);
    expect(JSON.stringify(other.requests[0].headers)).not.toMatch(/amz|AKID/i);
  });
});

describe.each([
  ['an instrumented client', bedrock, 'AKIDAPP', true],
  ['plain fetch, on the default credentials', (sim) => overFetch(sim, DEFAULT_KEYS), 'AKIDDEFAULT', true],
  ['plain fetch, on others', (sim) => overFetch(sim, APP_KEYS), 'AKIDAPP', false],
])('a body signed by %s keeps a valid signature', (_name, client, keyId, isChanged) => {
  const valid = `${keyId}/us-east-1/bedrock`;
  const onOverflow = (body) => ({ ...body, system: [{ text: 'Shortened' }] });
  const reasoning = { reasoningContent: { reasoningText: { text: 'Unsigned' } } };
  const [question] = CONVERSE.messages;
  const messages = [question, { role: 'assistant', content: [reasoning, { text: 'Hi' }] }, question];

  it('through onOverflow', async ({ sim }) => {
    startAgent();
    sim.script({ fail: 'context_window_exceeded' });
    await observe({ onOverflow }, () => converse(client(sim), CONVERSE));
    expect(sim.requests.map(signer)).toEqual([valid, valid]);
    expect('system' in sim.requests[1].body).toBe(isChanged);
  });

  it('when its history is mended', async ({ sim }) => {
    startAgent({ providers: { bedrock: { baseUrl: sim.url, region: 'us-east-1' } }, classes: { any: ['bedrock/m'] } });
    const { error } = await observe({}, () => converse(client(sim), { modelId: CLAUDE, messages }));
    expect(sim.requests.map(signer)).toEqual([valid]);
    expect(error?.name).toBe(isChanged ? undefined : 'ValidationException');
  });
});
