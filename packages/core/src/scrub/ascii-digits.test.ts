import { expect, it } from 'vitest';
import { withAsciiDigits } from './ascii-digits.ts';

it('knows every decimal digit in Unicode', () => {
  const characters = Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code));
  const digits = characters.filter((character) => /\p{Nd}/u.test(character));
  expect(digits.map(withAsciiDigits).join('')).toBe('0123456789'.repeat(digits.length / 10));
});
