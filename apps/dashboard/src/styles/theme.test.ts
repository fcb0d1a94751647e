import { readFileSync } from 'node:fs';
import { ERROR_CATEGORIES } from '@faultscope/core';
import { expect, it } from 'vitest';

const theme = readFileSync(new URL('theme.css', import.meta.url), 'utf8');

it.each([...ERROR_CATEGORIES, 'hot'])('does not colour %s green', (name) => {
  const [red, green, blue] = Buffer.from(new RegExp(`--${name}: #(\\w{6});`).exec(theme)[1], 'hex');
  expect(green).toBeLessThan(Math.max(red, blue));
});
