// Streams that are cut after their first content.
import { stepCountIs, streamText, tool } from 'ai';
import * as fc from 'fast-check';
import { afterEach, describe, expect, vi } from 'vitest';
import { z } from 'zod';
import { processState } from '../hosts/process-state.ts';
import { APIS, FORMATS, KEY, openai, streamed, vercelModels } from '../testing/clients.ts';
import { CONVERSATIONS, providerAt } from '../testing/conversations.ts';
import { fakeSimulator, it, sleep, useFakeTime } from '../testing/fake-time.ts';
import { observe, post, postChat, startAgent } from '../testing/harness.ts';
import { goingOn, oneMessage } from '../testing/one-message.ts';
import { expectNoRefusal } from '../testing/refusals.ts';
import { REASONING_MODELS, TOOL_LOOPS } from '../testing/tool-loops.ts';

useFakeTime();
afterEach(() => processState.registration?.agent.shutdown());

const TEXT = 'Let me look at the skies over Tromsø ☂ and Lima, where it seldom rains.\n\nThat will take just a moment.';
const weather = (city) => ({ name: 'weather', arguments: { city } });
const ANSWER = { text: TEXT, toolCalls: [weather('Tromsø'), weather('Lima')] };
const WHOLE = { text: TEXT, calls: ANSWER.toolCalls };
const CUTS = [{ interrupt: 'cut' }, { interrupt: 'close' }, { fail: 'model_overloaded', inside200: true }];
const toolsFor = (api) => FORMATS[api].tool('weather', { type: 'object', properties: { city: { type: 'string' } } });
const sse = (...events) => ({
  body: events.map((data) => `data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`).join(''),
  headers: { 'content-type': 'text/event-stream' },
});
const whys = ({ attempts }) => attempts.map(({ why }) => why);

/** Starts an agent that has seen `sim` end a stream, with `other` as its fallback if `to` is given. */
async function start(api, sim, to, other, model = 'm') {
  const providers = { a: providerAt(api, sim, KEY), ...(to && { b: providerAt(to, other, 'key-of-b') }) };
  startAgent(to ? { providers, classes: { all: [`a/${model}`, 'b/spare'] }, defaults: { fallback: 'all' } } : {});
  await streamed(api, sim);
  sim.requests.length = 0;
}

it.for(Object.keys(vercelModels))(
  'finishes runs of 20 steps on %s with every seventh answer cut',
  async (api, { sim }) => {
    startAgent();
    sim.always(({ body }, index) => {
      const step = JSON.stringify(body).split('It rains').length - 1;
      if (step === 19) return { text: 'Done.' };
      const cut = index % 7 === 6 && { ...CUTS[index % 3], cutAt: 'tool_call' };
      return { text: index % 2 ? TEXT : '', toolCalls: [weather(`${step}`)], ...cut };
    });
    for (let run = 0; run < 2; run++) {
      const asked = [];
      const execute = ({ city }) => asked.push(Number(city)) && 'It rains';
      const tools = { weather: tool({ inputSchema: z.object({ city: z.string() }), execute }) };
      const result = streamText({
        model: vercelModels[api](sim),
        prompt: 'Go',
        tools,
        stopWhen: stepCountIs(25),
        maxOutputTokens: 99,
      });
      expect([(await result.steps).at(-1).text, asked]).toEqual(['Done.', [...Array(19).keys()]]);
    }
    expect(sim.requests).toHaveLength(46);
    expectNoRefusal(sim);
  },
);

describe.each(APIS)('%s', (api) => {
  const ask = (sim, policy) => observe(policy, () => oneMessage(api, sim, toolsFor(api)));

  it.for(CUTS)('keeps the text and takes the new tool calls after %j', async (cut, { sim }) => {
    await start(api, sim);
    sim.script(
      { ...ANSWER, toolCalls: [weather('Oslo')], ...cut, cutAt: 'tool_call' },
      { ...ANSWER, text: 'Other words.' },
    );
    const { value, report } = await ask(sim, {});
    expect([value, report.outcome, whys(report)]).toEqual([WHOLE, 'rescued', ['continued', undefined]]);
    expect(sim.requests[1].body).toEqual(sim.requests[0].body);
  });

  it.for([
    ['calls another tool', { toolCalls: [{ name: 'other', arguments: {} }] }],
    ['calls none', { text: 'No need.' }],
  ])('throws, with no piece of a call, when the new answer %s', async ([, reply], { sim }) => {
    await start(api, sim);
    sim.script({ ...ANSWER, interrupt: 'close', cutAt: 'tool_call' }, reply);
    const { value, report } = await ask(sim, {});
    expect([value.error?.name, value.text, sim.requests.length]).toEqual(['LlmCallError', TEXT, 2]);
    expect(JSON.stringify(value.events)).not.toMatch(/weather|other/);
    expect(report).toMatchObject({ outcome: 'partial', errorCategory: 'stream_interrupted' });
  });

  it('never repeats a call with side effects', async ({ sim }) => {
    await start(api, sim);
    sim.always({ ...ANSWER, interrupt: 'close', cutAt: 'tool_call' });
    for (const onPartial of [undefined, 'retry', 'continue'])
      expect((await ask(sim, { sideEffects: true, onPartial })).value.error).toBeDefined();
    expect(sim.requests).toHaveLength(3);
  });

  it('continues a text twice, and no more', async ({ sim }) => {
    await start(api, sim);
    for (const cuts of [2, 3]) {
      const first = sim.requests.length;
      sim.always((request) => ({
        ...goingOn({ text: `${TEXT} ${TEXT.toUpperCase()}` }, request),
        ...(sim.requests.length - first <= cuts && {
          interrupt: 'cut',
          afterChunks: sim.requests.length - first === 1 ? 4 : 14,
        }),
      }));
      const { value } = await ask(sim, { onPartial: 'continue', retry: { maxAttempts: 9 } });
      expect([Boolean(value.error), sim.requests.length - first]).toEqual([cuts > 2, 3]);
      expect(`${TEXT} ${TEXT.toUpperCase()}`.slice(0, cuts > 2 ? value.text.length : undefined)).toBe(value.text);
    }
  });

  it('throws when a continuation does not start with the end of the text', async ({ sim }) => {
    await start(api, sim);
    sim.script({ text: TEXT, interrupt: 'cut', afterChunks: 6 }, { text: `Let me look at the sky once more. ${TEXT}` });
    const { value, report } = await ask(sim, { onPartial: 'continue' });
    expect([Boolean(value.error), value.text, report.outcome]).toEqual([true, 'Let me look at the skies', 'partial']);
  });

  it('does not continue JSON', async ({ sim }) => {
    await start(api, sim);
    sim.always({ text: JSON.stringify({ TEXT }), interrupt: 'close', cutAt: 'text' });
    const { value } = await observe({ onPartial: 'continue' }, () =>
      oneMessage(api, sim, FORMATS[api].json({ type: 'object' })),
    );
    expect([Boolean(value.error), sim.requests.length]).toEqual([true, 1]);
  });

  describe.each(APIS)('finished by %s', (to) => {
    it.for([
      [undefined, 'tool_call'],
      ['retry', 'text'],
      ['continue', 'text'],
    ])(
      'gives the stream helper one message, and the next turn is taken (%s, %s)',
      async ([onPartial, cutAt], { sim, other }) => {
        await start(api, sim, to, other);
        const { start: history, tools, send, finishes } = CONVERSATIONS[api];
        const turns = history();
        sim.script({ ...ANSWER, interrupt: 'cut', cutAt });
        sim.always({ fail: 'quota_exceeded' });
        other.always((request) => goingOn(ANSWER, request));
        const { value, error, report } = await observe({ onPartial }, () => send(sim, turns, tools, true));
        expect([error, value?.text, value?.calls.map(({ input }) => input.city), value?.finish]).toEqual([
          undefined,
          TEXT,
          ['Tromsø', 'Lima'],
          finishes.tools,
        ]);
        expect([report.outcome, report.provider, value.usage[1]]).toEqual([
          'rescued',
          'b',
          report.attempts.at(-1).outputTokens,
        ]);
        sim.always({});
        await observe({ fallback: undefined, pinned: true }, () => send(sim, turns, tools, true));
        expectNoRefusal(sim, other);
        expect(sim.requests.at(-1).body).toSatisfy((body) => JSON.stringify(body).includes('Sunny in Lima'));
      },
    );
  });

  it('gives one whole message or an error, wherever the stream is cut', async () => {
    const cut = fc.record({
      interrupt: fc.constantFrom('cut', 'close'),
      cutAt: fc.noBias(fc.integer({ min: 1, max: 5000 })),
    });
    const given = fc.record({
      onPartial: fc.constantFrom(undefined, 'retry', 'continue', 'throw'),
      cuts: fc.array(cut, { minLength: 1, maxLength: 2 }),
      to: fc.option(fc.constantFrom(...APIS), { nil: undefined, freq: 2 }),
      toolCalls: fc.constantFrom([], ANSWER.toolCalls),
      chunkDelayMs: fc.constantFrom(0, 400),
    });
    const property = fc.asyncProperty(given, async ({ onPartial, cuts, to, toolCalls, chunkDelayMs }) => {
      const [sim, other] = [fakeSimulator(), fakeSimulator()];
      await start(api, sim, to, other);
      const left = [...cuts];
      for (const each of [sim, other])
        each.always((request) => ({ ...goingOn({ text: TEXT, toolCalls }, request), chunkDelayMs, ...left.shift() }));
      const { value, error } = await ask(sim, { onPartial, ...(to && { type: 'streaming_chat' }) });
      await processState.registration.agent.shutdown();
      expect(error).toBeUndefined();
      if (!value.error) return void expect(value).toEqual({ text: TEXT, calls: toolCalls });
      expect([onPartial === 'retry', TEXT.slice(0, value.text.length)]).toEqual([false, value.text]);
      if (onPartial === 'continue') expect(JSON.stringify(value.events)).not.toContain('weather');
    });
    await fc.assert(property, { seed: 23, numRuns: 60 });
  });
});

describe.each(Object.keys(TOOL_LOOPS))('%s', (name) => {
  const { source, run } = TOOL_LOOPS[name];
  const fallbacks = REASONING_MODELS.filter(({ api }) => api !== source.api);
  const cases = [undefined, ...fallbacks].flatMap((target) => [
    [target?.model ?? 'itself', undefined, 'tool_call', target],
    [target?.model ?? 'itself', 'continue', 'text', target],
  ]);

  it.for(cases)(
    'has its next turn taken after %s finishes a step (%s, %s)',
    async ([, onPartial, cutAt, target], { sim, other }) => {
      const providers = { [source.provider]: providerAt(source.api, sim, KEY) };
      if (target) providers[target.provider] = providerAt(target.api, other, 'key-of-the-second');
      const classes = target && {
        best: [`${source.provider}/${source.model}`],
        lesser: [`${target.provider}/${target.model}`],
      };
      startAgent({ providers, classes, defaults: { fallback: target && ['best', 'lesser'], onPartial } });
      const asked = [];
      const step = (request) =>
        asked.length < 2
          ? goingOn({ text: `${asked.length} ${TEXT}`, toolCalls: [weather(`${asked.length}`)] }, request)
          : { text: 'Done.' };
      const faults = [
        undefined,
        { interrupt: 'cut', cutAt },
        target && { fail: 'model_overloaded', retryAfterMs: 5000 },
      ];
      sim.always((request, index) => ({ ...step(request), ...faults[index] }));
      other.always(step);
      const execute = async ({ city }) =>
        asked.push(city) && new Promise((resolve) => setTimeout(resolve, 6000, 'Rain'));
      const { value, error, reports } = await observe({}, () => run(sim, execute, true));
      expectNoRefusal(sim, other);
      expect([error, value, asked]).toEqual([undefined, 'Done.', ['0', '1']]);
      expect(reports.map(({ outcome, provider }) => [outcome, provider])).toEqual([
        ['ok', source.provider],
        ['rescued', (target ?? source).provider],
        ['ok', source.provider],
      ]);
    },
  );
});

it('goes on from a prefill where the target takes one', async ({ sim }) => {
  await start('anthropic', sim);
  sim.script({ text: TEXT, interrupt: 'cut', afterChunks: 6 });
  sim.always((request) => goingOn({ text: TEXT }, request));
  const extra = { model: 'claude-haiku-4-5' };
  const { value } = await observe({ onPartial: 'continue' }, () => oneMessage('anthropic', sim, extra));
  expect([value.text, sim.requests[1].body.messages.at(-1)]).toEqual([
    TEXT,
    { role: 'assistant', content: 'Let me look at the skies' },
  ]);
});

it('lets the next turn name a joined response', async ({ sim }) => {
  startAgent();
  sim.script({ ...ANSWER, interrupt: 'cut', cutAt: 'tool_call' }, ANSWER);
  const request = { model: 'gpt-5', ...toolsFor('openai-responses') };
  const { id, output } = await openai(sim)
    .responses.stream({ ...request, input: 'Go' })
    .finalResponse();
  const input = output.flatMap(({ call_id }) =>
    call_id ? { type: 'function_call_output', call_id, output: 'Rain' } : [],
  );
  await openai(sim).responses.create({ ...request, previous_response_id: id, input });
  expect([input.length, sim.requests.length]).toEqual([2, 3]);
  expectNoRefusal(sim);
});

describe('a hold', () => {
  const SLOW_CALL = { toolCalls: [weather('x '.repeat(200))], chunkDelayMs: 300 };

  /** When the first piece of a tool call came, and the longest time with no byte. */
  async function watch(sim, policy) {
    startAgent();
    const { value } = await observe(policy, async () => {
      const started = performance.now();
      const seen = { longestGapMs: 0, ms: 0 };
      for await (const chunk of (await postChat(sim, { stream: true, ...toolsFor('openai-chat') })).body) {
        const ms = performance.now() - started;
        Object.assign(seen, { longestGapMs: Math.max(seen.longestGapMs, ms - seen.ms), ms });
        if (Buffer.from(chunk).includes('tool_calls')) seen.callAt ??= ms;
      }
      return seen;
    });
    return value;
  }

  it('of a tool call ends after 2 s', async ({ sim }) => {
    sim.always(SLOW_CALL);
    const { callAt, ms } = await watch(sim, {});
    expect([callAt >= 2000, callAt <= 2600, ms > 10_000]).toEqual([true, true, true]);
  });

  it.for([{ type: 'tool_calling_agent' }, { onPartial: 'retry' }, { type: 'background_batch_job' }])(
    'lasts to the end under %j, with bytes going out all the while',
    async (policy, { sim }) => {
      sim.always(SLOW_CALL);
      const { callAt, ms, longestGapMs } = await watch(sim, policy);
      expect([callAt > ms - 700, ms > 10_000, longestGapMs < 1500]).toEqual([true, true, true]);
    },
  );

  it('ends at 8 MB', async ({ sim }) => {
    await start('openai-chat', sim);
    const frame = `data: ${JSON.stringify({ choices: [{ delta: { content: 'x' } }], padding: ' '.repeat(2 ** 19) })}\n\n`;
    sim.always({ body: frame.repeat(17), headers: { 'content-type': 'text/event-stream' } });
    const { value } = await observe({ onPartial: 'retry' }, () => oneMessage('openai-chat', sim));
    expect([Boolean(value.error), value.text.length, sim.requests.length]).toEqual([true, 17, 1]);
  });

  it("ends before the AI SDK's timeout between chunks", async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry' } });
    sim.always({ text: TEXT, chunkDelayMs: 300 });
    const result = streamText({ model: vercelModels['openai-chat'](sim), prompt: 'Go', timeout: { chunkMs: 1000 } });
    expect(await result.text).toBe(TEXT);
  });

  it("counts the time that has gone of the AI SDK's timeout for the first chunk", async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry' } });
    sim.always({ text: TEXT, firstContentDelayMs: 2000, chunkDelayMs: 200 });
    const result = streamText({ model: vercelModels.gemini(sim), prompt: 'Go', timeout: { firstChunkMs: 3000 } });
    expect(await result.text).toBe(TEXT);
  });

  it('counts the pause before a tool call against the timeout between chunks', async ({ sim }) => {
    startAgent();
    const chunk = (delta, finish_reason) => Buffer.from(sse({ choices: [{ index: 0, delta, finish_reason }] }).body);
    const piece = (fields) => chunk({ tool_calls: [{ index: 0, id: 'call_1', type: 'function', function: fields }] });
    async function* answer() {
      yield chunk({ content: 'Hi' });
      yield await sleep(700, piece({ name: 'weather', arguments: '{"city":' }));
      yield await sleep(700, piece({ arguments: '"Lima"}' }));
      yield chunk({}, 'tool_calls');
    }
    vi.spyOn(sim, 'fetch').mockImplementation(async () => new Response(ReadableStream.from(answer()), sse()));
    const tools = { weather: tool({ inputSchema: z.object({ city: z.string() }) }) };
    const model = vercelModels['openai-chat'](sim);
    expect(await streamText({ model, prompt: 'Go', tools, timeout: { chunkMs: 1000 } }).toolCalls).toHaveLength(1);
  });

  it("sends no comment to Gemini's clients, of which some cannot read one", async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry' } });
    sim.always({ text: TEXT, chunkDelayMs: 300 });
    const contents = [{ role: 'user', parts: [{ text: 'Go' }] }];
    const response = await post(`${sim.url}/v1beta/models/m:streamGenerateContent?alt=sse`, { contents });
    expect(await response.text()).toMatch(/^(data: .*\s+)+$/);
  });

  it('outlasts an opening that echoes long instructions', async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry' } });
    const response = { id: 'resp_1', instructions: 'x'.repeat(100_000), output: [] };
    sim.script(sse({ type: 'response.created', response }), { text: TEXT });
    expect(await oneMessage('openai-responses', sim)).toEqual({ text: TEXT, calls: [] });
  });

  it('ends at the finish reason, though the stream stays open', async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry', timeouts: { totalMs: 60_000 } } });
    const whole = await (await postChat(sim, { stream: true })).text();
    sim.always({ interrupt: 'stall', cutAt: Buffer.byteLength(whole) - 3 });
    const started = performance.now();
    for await (const { choices } of await FORMATS['openai-chat'].events(sim, { stream_options: undefined }))
      if (choices[0].finish_reason) break;
    expect(performance.now() - started).toBeLessThan(1000);
  });

  it('leaves no timer when the call comes in the last event', async ({ sim }) => {
    startAgent();
    const call = { type: 'function_call', call_id: 'call_1', name: 'weather', arguments: '{}' };
    sim.always(sse({ type: 'response.completed', response: { status: 'completed', output: [call] } }));
    const [set, cleared] = [vi.spyOn(globalThis, 'setTimeout'), vi.spyOn(globalThis, 'clearTimeout')];
    await streamed('openai-responses', sim, { extra: toolsFor('openai-responses') });
    const left = set.mock.results.filter(({ value }) => value.hasRef() && !cleared.mock.calls.flat().includes(value));
    for (const spy of [set, cleared]) spy.mockRestore();
    expect(left).toEqual([]);
  });

  it('does not take plain text in an unknown format for keep-alives', async ({ sim }) => {
    startAgent({ defaults: { onPartial: 'retry' } });
    const whole = sse('Hello', 'there');
    const bodies = [`${whole.body}event: error\ndata: {"error":{"type":"overloaded_error"}}\n\n`, whole.body];
    vi.spyOn(sim, 'fetch').mockImplementation(async () => new Response(bodies.shift(), whole));
    const response = await post(`${sim.url}/api/generate`, { model: 'm', prompt: 'Go', stream: true });
    expect(await response.text()).toBe(whole.body);
  });
});
