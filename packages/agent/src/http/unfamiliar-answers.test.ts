import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe } from 'vitest';
import { it, observe, post, postChat, QUICK, useAgent } from '../testing/harness.ts';

useAgent(QUICK);

/** Calls a service at Ollama's path that answers with `body`. */
async function generate(type, body) {
  let requests = 0;
  const server = createServer((_request, response) => {
    requests++;
    response.writeHead(200, { ...(type && { 'content-type': type }), connection: 'close' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/api/generate`;
  const result = await observe('test', async () => (await post(url, { model: 'm', prompt: 'Hello' })).text());
  server.close();
  return { ...result, requests };
}

describe.concurrent('a healthy answer in a shape that we do not know', () => {
  it.for([
    ['text/plain', 'Once upon a time'],
    ['text/plain', '[1] Once upon a time'],
    ['', 'Once upon a time'],
    ['image/svg+xml', '<svg></svg>'],
    ['text/event-stream', 'data: Once\n\ndata: upon\n\n'],
    ['text/event-stream', 'data: {"token":"Once"}\n\n'],
    ['text/event-stream', 'data: Once\n\ndata: upon\n'],
    ['application/json', '{"response":"Once","done":false}\n{"done":true}\n'],
    ['application/x-ndjson', '{"response":"Once","done":false}\n{"done":true}'],
    ['application/x-ndjson', '{"token":"Once"}\n{"token":"upon"}'],
  ])('is asked for once: %s %j', async ([type, body], { expect }) => {
    const { value, requests, report } = await generate(type, body);
    expect([value, requests, report.outcome]).toEqual([body, 1, 'ok']);
  });

  it.for([
    [202, false],
    [202, true],
    [204, false],
  ])('is asked for once: an empty %i (streamed: %s)', async ([status, stream], { sim, expect }) => {
    sim.always({ status, body: '' });
    const { value, report } = await observe('test', () => postChat(sim, { stream }));
    expect([value.status, sim.requests.length, report.outcome]).toEqual([status, 1, 'ok']);
  });
});

it("still misses the last of Ollama's lines", async ({ expect }) => {
  const { report } = await generate('application/x-ndjson', '{"response":"Once","done":false}\n');
  expect([report.outcome, report.errorReason]).toEqual(['partial', 'no_terminal_event']);
});
