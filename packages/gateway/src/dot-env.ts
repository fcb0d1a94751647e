// The files from which a command may load variables by itself.
import { globSync, statSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import { readConfigFile } from './yaml-file.ts';

/** By variable, its value and the file that has it. */
export type DotEnv = Record<string, { value: string; file: string }>;

const NAMED_IN_ARGUMENT = /(?:^|=)([^=]*\.env(?:\.[\w.-]+)?)$/;
const NEVER_LOADED = /\.(example|sample|template|dist)$/i;

const withParents = (folder: string): string[] =>
  folder === dirname(folder) ? [folder] : [folder, ...withParents(dirname(folder))];

/** What we cannot read, the command cannot either. A pipe, such as a secret manager's, is left for the command. */
function variablesIn(file: string): NodeJS.Dict<string> {
  try {
    return statSync(file).isFile() ? parseEnv(readConfigFile(file)) : {};
  } catch {
    return {};
  }
}

/** Loaders look beside the script or in the working folder, and then in the folders above. The nearest file wins. */
export function readDotEnv(cwd: string, script: string, args: readonly string[]): DotEnv {
  const folders = new Set([dirname(resolve(cwd, script)), cwd].flatMap(withParents));
  const found = [...folders].flatMap((folder) =>
    globSync(['.env', '.env.*', '*.env'], { cwd: folder }).map((name) => resolve(folder, name)),
  );
  const named = args.flatMap((arg) => NAMED_IN_ARGUMENT.exec(arg)?.[1] ?? []).map((name) => resolve(cwd, name));
  const dotEnv: DotEnv = {};
  for (const path of new Set([...named, ...found.filter((file) => !NEVER_LOADED.test(file))]))
    for (const [name, value] of Object.entries(variablesIn(path)))
      if (value) dotEnv[name] ??= { value, file: relative(cwd, path) };
  return dotEnv;
}
