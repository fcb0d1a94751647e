// A finished call must go in V8's cheap collections. One that waits for a full one is first copied twice, with its prompt.
// That happens once any old object points to it, even a dead one: a set's past table, or a function assigned to a property.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'vitest';
import { processState } from '../hosts/process-state.ts';
import { it, useAgent } from '../testing/harness.ts';

useAgent();

const CALLS = 10;
const messages = Array.from({ length: 400 }, (_, index) => ({ role: 'user', content: `${index} `.repeat(60) }));
const CHOICE = { index: 0, message: { content: 'Hi' }, delta: { content: 'Hi' }, finish_reason: 'stop' };
const ANSWER = JSON.stringify({ choices: [CHOICE] });

it.for([
  ['a JSON call', false, ANSWER],
  ['a stream', true, `data: ${ANSWER}\n\ndata: [DONE]\n\n`],
])('frees the prompt of %s without a full collection', async ([, stream, answer], { onTestFinished }) => {
  const { underlyingFetch } = processState;
  processState.underlyingFetch = async () => new Response(answer);
  onTestFinished(() => Object.assign(processState, { underlyingFetch }));
  const body = JSON.stringify({ model: 'm', messages, stream });

  async function bytesKeptByEach() {
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    for (let call = 0; call < CALLS; call++)
      await (await fetch('http://127.0.0.1:9/v1/chat/completions', { method: 'POST', body })).text();
    await nextTurn();
    globalThis.gc({ type: 'minor' });
    return (process.memoryUsage().heapUsed - before) / CALLS;
  }
  // The least of several, as compiled code takes room too.
  const kept = [await bytesKeptByEach(), await bytesKeptByEach(), await bytesKeptByEach(), await bytesKeptByEach()];
  expect(Math.min(...kept)).toBeLessThan(body.length / 3);
});
