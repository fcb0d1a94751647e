// How long the agent's parsers and checks hold the event loop: on known hard inputs, then on seeded random ones,
// each at two sizes to see how the time grows. It fails if a step takes over 50 ms, or if time grows like a square.
import { Answer } from '../packages/agent/src/formats/answer.ts';
import { endpointAt, MODEL_IN_PATH } from '../packages/agent/src/formats/endpoints.ts';
import { EVENT_STREAM_TYPE } from '../packages/agent/src/formats/event-stream.ts';
import { FORMATS } from '../packages/agent/src/formats/index.ts';
import { mediaTypeOf, readAttachment } from '../packages/agent/src/formats/translation/attachments.ts';
import { tidyTurns } from '../packages/agent/src/formats/translation/conversation.ts';
import { Declined } from '../packages/agent/src/formats/translation/decline.ts';
import { checkOutput } from '../packages/agent/src/inspect/check-output.ts';
import { classifyLlmError } from '../packages/agent/src/inspect/classify-llm-error.ts';
import { repairOutput } from '../packages/agent/src/inspect/repair-output.ts';
import { runInTurns } from '../packages/agent/src/inspect/run-in-turns.ts';
import { StreamInspector } from '../packages/agent/src/inspect/stream-inspector.ts';
import { classifyExceptionText, classifyThrown, parseJson, scrubInSteps } from '../packages/core/src/index.ts';
import { printTable } from './lib/measure.js';

const MAX_STEP_MS = 50;
const ROUNDS = Number(process.env.ROUNDS ?? 40);
const [SMALL, LARGE] = [32_000, 256_000];
/** Eight times the input takes 8 times as long if time is linear, and 64 times if it is quadratic. */
const MAX_GROWTH = 24;
const NOTICEABLE_MS = 20;

let seed = Number(process.env.SEED ?? 1);
function pick(items) {
  seed = (seed * 48_271) % 2_147_483_647;
  return items[seed % items.length];
}

/** A subject prepares its input and returns the work: a function, or a generator of steps. */
function measure(subject, input) {
  const work = subject(input);
  const steps = work.next ? work : { next: () => ({ value: work(), done: true }) };
  let [total, longest] = [0, 0];
  for (let done = false; !done; ) {
    const start = performance.now();
    done = steps.next().done;
    const took = performance.now() - start;
    [total, longest] = [total + took, Math.max(longest, took)];
  }
  return { total, longest };
}

/** The best of up to five, as a busy machine or a collection can slow any one run. */
function best(subject, input) {
  let { total, longest } = measure(subject, input);
  for (let run = 1; run < 5 && total > 5 && longest < 1000; run++) {
    const next = measure(subject, input);
    [total, longest] = [Math.min(total, next.total), Math.min(longest, next.longest)];
  }
  return { total, longest };
}

function checking(expectations, text, finish = 'stop') {
  const answer = new Answer();
  answer.addText(text);
  answer.finish(finish);
  return () => checkOutput(expectations, answer);
}
const TOOLS = { tools: new Map([['go', {}]]) };
const against = (schema, value) => checking({ json: { schema } }, JSON.stringify(value));
const chat = (content) => ({ model: 'm', messages: [{ role: 'user', content }] });
const scrubbing = (message, prompt) => scrubInSteps(message, { body: chat(prompt), answer: '', secrets: [] });
const classifying = (status, body) => () => classifyLlmError({ status, body });
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function* inChunks(text, size, take) {
  const bytes = Buffer.from(text);
  for (let at = 0; at < bytes.length; at += size) yield take(bytes.subarray(at, at + size));
}

function* streaming(text, type, format = FORMATS['openai-chat'], size = 1024) {
  const head = { url: '', status: 200, headers: new Headers({ 'content-type': type }) };
  const inspector = new StreamInspector(head, format, new Answer());
  yield* inChunks(text, size, (chunk) => inspector.splitter.push(chunk).map((piece) => inspector.read(piece)));
  inspector.readRest();
  inspector.verdict();
}

const orDeclined = (run) => () => {
  try {
    run();
  } catch (error) {
    if (!(error instanceof Declined)) throw error;
  }
};

/** A conversation with a turn for every 64 characters, through each format and back. */
function translating(text) {
  const call = (id) => ({ id: `c${id}`, type: 'function', function: { name: 'go', arguments: '{}' } });
  const kinds = [
    (content) => ({ role: 'user', content }),
    (content) => ({ role: 'assistant', content }),
    (_, id) => ({ role: 'assistant', tool_calls: [call(id)] }),
    (content, id) => ({ role: 'tool', tool_call_id: `c${id - 1}`, content }),
  ];
  const pattern = [1, 2, 3].map((at) => kinds[text.charCodeAt(text.length - at) % kinds.length]);
  const turns = times(text.length / 64, (id) => pattern[id % 3](text.slice(id * 64, id * 64 + 64), id));
  const earlier = new Proxy({}, { get: () => () => undefined });
  const recipient = {
    model: 'm',
    quirks: { efforts: [], refuses: [], thinking: [] },
    sameProvider: false,
    note() {},
    earlier,
  };
  const from = FORMATS['openai-chat'].codec;
  return (function* () {
    for (const { codec } of Object.values(FORMATS).filter((format) => format.codec))
      yield orDeclined(() => {
        const neutral = from.decodeRequest({ messages: [{ role: 'user', content: 'Hi' }, ...turns] }, recipient.note);
        const body = codec.encodeRequest({ ...neutral, turns: tidyTurns(neutral.turns, recipient.note) }, recipient);
        codec.fitHistory(codec.fitRequest(body, recipient), recipient);
      })();
  })();
}

const SUBJECTS = {
  'An answer beside tools': (text) => checking(TOOLS, text),
  'An answer cut by the limit': (text) => checking({}, text, 'length'),
  'An answer that should be JSON': (text) => checking({ json: { schema: { items: { $ref: '#' } } } }, text),
  Repair: (content) => {
    const body = JSON.stringify({ choices: [{ message: { content }, finish_reason: 'stop' }] });
    return () => repairOutput(FORMATS['openai-chat'], { json: {} }, body);
  },
  JSON: (text) => () => parseJson(`[12345678901234567890,${text}]`),
  'A body with status 200': (text) => classifying(200, text),
  'A body with status 429': (text) => classifying(429, text),
  'An error with many messages': (text) =>
    classifying(400, JSON.stringify({ errors: times(16, () => times(4, () => text.slice(0, text.length / 64))) })),
  'A thrown error': (message) => () => classifyThrown({ status: 400, message }, 0),
  "An exception's text": (message) => () => classifyExceptionText({ types: [], message }, 0),
  'Scrubbing an echo': (text) => scrubbing(text, text),
  'Scrubbing against other text': (text) =>
    scrubbing(times(120, (n) => `${n * 37} ${pick('.,;(')}"]`).join(' a '), text),
  'An event stream': (text) => streaming(text, 'text/event-stream'),
  'A streamed array': (text) => streaming(`[${text}`, 'application/json', FORMATS.gemini),
  'Streamed lines': (text) => streaming(text, 'application/x-ndjson', FORMATS.other),
  'A binary stream': (text) => streaming(`\0\x3f${text}`, EVENT_STREAM_TYPE, FORMATS.bedrock, 64),
  'A URL': (text) => () => [text, text.slice(0, 1024)].map((path) => endpointAt(path) && MODEL_IN_PATH.exec(path)),
  'An attachment': (content) => orDeclined(() => [mediaTypeOf(content), readAttachment({ content, kind: 'image' })]),
  'A conversation': translating,
};

const OPENINGS = ['', '', '```', '```json', '{', '[', '"', '{"a":', 'data:', 'event:', ':', '<', '<think>', '/model/'];
const UNITS = [
  ...' \n\r\t"\'`\\[]{}(<:,.-_/=%&$#@?a1é请',
  ...['\n\n', '```', '[],', '1,', '{},', '"a":', ': "', '\\n', '%41', '&amp;', '1s ', 'wait ', 'limit 1 ', 'input='],
  ...['<tool_call>', 'data: {}\n\n', '/model/', 'embed', 'http://', 'too many tokens wait ', 'token:', '.a?', 'aB'],
];

function randomShape() {
  const [opening, ending] = [pick(OPENINGS), pick(['', '', '`', '!', '}', ']', '\n'])];
  const unit = times(pick([1, 1, 2, 3]), () => pick(UNITS)).join('');
  return { opening, unit, ending };
}
const textOf = ({ opening, unit, ending }, size) => opening + unit.repeat(size / unit.length) + ending;

const union = (tag) => ({
  anyOf: times(8, (kind) => ({ properties: { child: { $ref: '#' }, kind: tag(`k${kind}`) }, required: ['kind'] })),
});
const nested = times(9, () => 0).reduce((child) => ({ child, kind: 'k7' }), { kind: 'k7' });
const [tagged, untagged] = [union((kind) => ({ const: kind })), union((kind) => ({ not: { not: { const: kind } } }))];
const rows = times(5000, (id) => ({ id, name: 'a' }));
const KNOWN = {
  'A recursive union of eight tagged kinds': () => against(tagged, nested),
  'The same with no tag': () => against(untagged, nested),
  '`uniqueItems` over 3,000 objects': () => against({ uniqueItems: true }, rows.slice(0, 3000)),
  '5,000 valid objects': () => against({ items: { properties: { id: { type: 'integer' }, name: {} } } }, rows),
  '20,000 items that match no branch': () =>
    against(
      { contains: untagged },
      times(20_000, () => ({})),
    ),
  'A pattern that backtracks': () => against({ pattern: '^(a+)+$' }, `${'a'.repeat(64)}!`),
  'A code fence and 100,000 spaces': () => checking(TOOLS, `\`\`\`${' '.repeat(100_000)}x`),
  'A stream with one 5 MB event': () =>
    streaming(`data: "${'x'.repeat(5e6)}"\n\n`, 'text/event-stream', undefined, 65_536),
};

const ms = (value) => `${value.toFixed(1)} ms`;
const faults = [];

printTable(
  'Known hard inputs',
  Object.entries(KNOWN).map(([name, subject]) => {
    const { longest } = best(subject);
    if (longest > MAX_STEP_MS) faults.push(name);
    return { Input: name, 'Longest step': ms(longest) };
  }),
);

const PROMPTS = {
  English: 'Please tell me what the report says about the third quarter. ',
  Chinese: '请告诉我报告里第三季度的情况。',
  Numbers: '1234,56.7,890123,4\n',
  Escapes: '%41\\n&amp;',
};
const bursts = [];
for (const [name, unit] of Object.entries(PROMPTS)) {
  const prompt = textOf({ opening: '', unit, ending: '' }, 400_000);
  const start = performance.now();
  let [last, longest, done] = [start, 0, false];
  const message = 'Too many requests: 3100 tokens are over the limit. Please try again in 20s.';
  void Promise.all(times(50, () => runInTurns(scrubbing(message, prompt), performance))).then(() => (done = true));
  while (!done) {
    await new Promise(setImmediate);
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  }
  if (longest > MAX_STEP_MS) faults.push(`Scrubbing ${name}`);
  bursts.push({ Prompt: name, 'Longest turn of the loop': ms(longest), 'All 50': ms(last - start) });
}
printTable('Scrubbing 50 failed calls with 400,000-character prompts at once', bursts);

printTable(
  `${ROUNDS} random inputs each, of ${LARGE.toLocaleString('en-US')} characters`,
  Object.entries(SUBJECTS).map(([name, subject]) => {
    let worst = { longest: -1 };
    for (const shape of times(ROUNDS, randomShape)) {
      const [small, large] = [SMALL, LARGE].map((size) => best(subject, textOf(shape, size)));
      const growth = large.total / small.total;
      // A step that ends at the time limit grows no further.
      const explodes = large.total > NOTICEABLE_MS && growth > MAX_GROWTH && name !== 'Repair';
      if (explodes || large.longest > MAX_STEP_MS)
        faults.push(`${name}: ${JSON.stringify(shape)} took ${ms(large.total)}, ${growth.toFixed(0)} times as long`);
      if (large.longest > worst.longest) worst = { ...large, shape };
    }
    return { Subject: name, 'Longest step': ms(worst.longest), 'On repeats of': JSON.stringify(worst.shape.unit) };
  }),
);

for (const fault of faults) console.error(`Too slow. ${fault}`);
process.exitCode = faults.length > 0 ? 1 : 0;
