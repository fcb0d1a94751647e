import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

const file = process.env.FAULTSCOPE_RECORDINGS;

/** Real exchanges with providers, from the tests of Pydantic AI. Empty where the file is not given. */
export const RECORDED = file
  ? gunzipSync(readFileSync(file))
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
  : [];
