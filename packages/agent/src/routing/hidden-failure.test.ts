import { afterEach, expect } from 'vitest';
import { processState } from '../hosts/process-state.ts';
import { FORMATS, streamed } from '../testing/clients.ts';
import { providerAt } from '../testing/conversations.ts';
import { it, useFakeTime } from '../testing/fake-time.ts';
import { observe, startAgent } from '../testing/harness.ts';

useFakeTime();

function setUp(sim, from, other, to) {
  sim.always({ fail: 'quota_exceeded' });
  startAgent({
    providers: { a: providerAt(from, sim, 'key-of-a'), b: providerAt(to, other, 'key-of-b') },
    classes: { all: ['a/m', 'b/spare'] },
    defaults: { fallback: 'all' },
  });
}

afterEach(() => processState.registration?.agent.shutdown());

it.for(['anthropic', 'gemini'])('never gives %s broken tool arguments as empty ones', async (api, { sim, other }) => {
  setUp(sim, api, other, 'openai-chat');
  other.always({ toolCalls: [{ name: 'remove', arguments: '{"only": drafts' }] });
  const extra = FORMATS[api].tool('remove', { type: 'object', properties: { only: { type: 'string' } } });
  const whole = await observe('test', () => FORMATS[api].ask(sim, extra));
  expect([whole.error?.status >= 400, whole.report.errorCategory]).toEqual([true, 'quota_exceeded']);
  const stream = await observe('test', () => streamed(api, sim, { extra }));
  expect([Boolean(stream.error), stream.report.errorCategory]).toEqual([true, 'invalid_tool_call']);
});

it('never gives a call that Gemini rejected as an empty answer', async ({ sim, other }) => {
  setUp(sim, 'openai-chat', other, 'gemini');
  other.always({ body: JSON.stringify({ candidates: [{ finishReason: 'MALFORMED_FUNCTION_CALL' }] }) });
  const { error, report } = await observe('test', () => FORMATS['openai-chat'].ask(sim));
  expect([error?.status, report.attempts.map(({ category }) => category)]).toEqual([
    429,
    ['quota_exceeded', 'invalid_tool_call'],
  ]);
});
