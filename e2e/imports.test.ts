import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from './support/processes.ts';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const RULES = [...read('docs/architecture.md').matchAll(/^\| `((?:packages|apps)\/\w+)` \|.*\| (.*) \|$/gm)].map(
  ([, folder, allowed]) => [folder, allowed],
);

function importsOf(folder) {
  const files = globSync(`${folder}/src/**/*.{ts,tsx}`, { cwd: ROOT }).filter(
    (file) => !/\.test\.ts$|\/testing\//.test(file),
  );
  return files.flatMap((file) =>
    [...read(file).matchAll(/(?:^(?:import|export|\}).* from |\bimport\()'([^']+)'/gm)].map(([, name]) =>
      name.startsWith('.') ? `./${join(dirname(file), name)}` : name,
    ),
  );
}

it('has a rule for every package', () => {
  expect(RULES.map(([folder]) => folder).sort()).toEqual(globSync('{packages,apps}/*', { cwd: ROOT }).sort());
});

it.each(RULES)('%s imports only %s', (folder, allowed) => {
  const isForbidden = (name) =>
    name.startsWith('./')
      ? !name.startsWith(`./${folder}/`)
      : name.startsWith('@faultscope/') && !allowed.includes(name.split('/')[1]);
  expect(importsOf(folder).filter(isForbidden)).toEqual([]);
});

it('keeps core free of any dependency', () => {
  expect(importsOf('packages/core').filter((name) => !name.startsWith('./'))).toEqual([]);
});
