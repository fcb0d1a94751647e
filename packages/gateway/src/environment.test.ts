import { expect, it } from 'vitest';
import { environmentFor } from './environment.ts';

const GATEWAY = { url: 'http://gateway', providers: ['openai', 'anthropic'] };

it.for([
  [{}, {}, 'http://gateway/openai', 0],
  [{}, { OPENAI_BASE_URL: 'http://own' }, undefined, 1],
  [{ OPENAI_BASE_URL: 'http://own' }, { OPENAI_BASE_URL: 'http://own' }, 'http://gateway/openai', 0],
  [{}, { AZURE_OPENAI_API_KEY: 'key' }, undefined, 0],
])('with %j exported and %j in .env, sets the base URL to %s', ([env, inFile, expected, noted]) => {
  const dotEnv = Object.fromEntries(Object.entries(inFile).map(([name, value]) => [name, { value, file: '.env' }]));
  const notes = [];
  const { OPENAI_BASE_URL, ANTHROPIC_BASE_URL } = environmentFor(GATEWAY, env, dotEnv, (note) => notes.push(note));
  expect([OPENAI_BASE_URL, ANTHROPIC_BASE_URL, notes.length]).toEqual([expected, 'http://gateway/anthropic', noted]);
});
