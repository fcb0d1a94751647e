import { describe, expect, it } from 'vitest';
import { LightResponse } from './light-response.ts';

const TEXT = '{"word":"café"}';
const real = () =>
  new Response(TEXT, { status: 201, statusText: 'Made', headers: { 'content-type': 'application/json' } });
const settled = (run) =>
  Promise.resolve()
    .then(run)
    .catch((error) => error.name);

const USES = {
  head: ({ ok, status, statusText, url, type, redirected, headers, bodyUsed }) => [
    ok,
    status,
    statusText,
    url,
    type,
    redirected,
    [...headers],
    bodyUsed,
  ],
  text: (response) => response.text(),
  json: (response) => response.json(),
  bytes: (response) => response.bytes(),
  blob: async (response) => (await response.blob()).type,
  clone: (response) => response.clone().text(),
  rewrap: (response) => new Response(response.body, response).text(),
};

describe.each([
  ['decoded bytes', () => new LightResponse(real(), Buffer.from(TEXT), TEXT)],
  ['a stream', () => new LightResponse(real(), real().body)],
])('around %s', (_, light) => {
  it.each(Object.keys(USES))('behaves like a real response on %s, and on whatever follows', async (first) => {
    for (const second of Object.keys(USES)) {
      const run = async (response) => [
        second,
        await settled(() => USES[first](response)),
        await settled(() => USES[second](response)),
        response.bodyUsed,
      ];
      expect(await run(light())).toEqual(await run(real()));
    }
  });
});
