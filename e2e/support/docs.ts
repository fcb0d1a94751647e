import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './processes.ts';

/** The first code block under a heading, so that what the docs show is what is tested. */
export function snippet(page, heading) {
  const section = readFileSync(join(ROOT, page), 'utf8').split(`# ${heading}\n`)[1];
  return /```\w+\n(.*?)```/s.exec(section)[1];
}

export const recipe = (heading) => snippet('docs/recipes.md', heading);
