import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readDotEnv } from './dot-env.ts';

/** What `python src/app.py` finds, when it is run in a folder of a project that has these files. */
function baseUrlAmong(files, args = []) {
  const root = mkdtempSync(join(tmpdir(), 'faultscope-[test]-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const cwd = join(root, 'service');
  for (const [name, text] of Object.entries({ 'src/app.py': '', ...files })) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  return readDotEnv(cwd, 'src/app.py', args).OPENAI_BASE_URL;
}

const SETS_IT = '\uFEFFOPENAI_BASE_URL="http://own"\r\n';

it.for([
  ['.env'],
  ['src/.env'],
  ['../.env'],
  ['.env.production.local'],
  ['prod.env'],
  ['config/prod.env', '--env-file', 'config/prod.env'],
  ['config/.env.test', '--env-file=config/.env.test'],
])('finds a variable in %s', ([file, ...args]) => {
  expect(baseUrlAmong({ [file]: SETS_IT }, args)).toEqual({ value: 'http://own', file });
});

it('looks past an empty value, and past a folder called .env', () => {
  expect(baseUrlAmong({ 'src/.env': 'OPENAI_BASE_URL=', '.env/bin/python': '', '../.env': SETS_IT }).file).toBe(
    '../.env',
  );
});

it("leaves out examples, and other programs' folders", () => {
  expect(baseUrlAmong({ '.env.example': SETS_IT, '../other/.env': SETS_IT })).toBeUndefined();
});
