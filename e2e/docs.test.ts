import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { parseConfig } from '../packages/server/src/config/load-config.ts';
import { Simulator } from '../packages/simulator/src/index.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { snippet } from './support/docs.ts';
import { CLI, ROOT, run, runApp, serve, start } from './support/processes.ts';

const read = (page) => readFileSync(join(ROOT, page), 'utf8');
const PAGES = [
  'README.md',
  ...globSync('packages/*/README.md', { cwd: ROOT }),
  ...globSync('docs/*.md', { cwd: ROOT }),
];
const blocksIn = (language, pages) =>
  pages.flatMap((page) =>
    [...read(page).matchAll(/^```(\w+)\n(.*?)^```/gms)]
      .filter((block) => block[1] === language)
      .map((block) => [page, block[2]]),
  );

const dataDir = useFolder();
let [server, sim] = [{}, {}];
beforeAll(async () => {
  [server, sim] = await Promise.all([serve(dataDir), Simulator.start()]);
});
afterAll(() => Promise.all([server.stop(), sim.close()]));

it.each(
  blocksIn(
    'js',
    PAGES.filter((page) => !page.endsWith('recipes.md')),
  ),
)('runs the code in %s (%#)', async (_, source) => {
  const env = {
    FAULTSCOPE_ENDPOINT: server.url,
    OPENAI_BASE_URL: `${sim.url}/v1`,
    OPENAI_API_KEY: 'fake',
    ANTHROPIC_API_KEY: 'fake',
  };
  const { stdout, stderr } = await runApp(source, { env });
  expect(stderr).toBe('');
  expect(stdout).toContain(/console\.log.*\/\/ (.*)/.exec(source)?.[1] ?? '');
});

it.each([...blocksIn('yaml', PAGES), ['deploy/faultscope.yaml', read('deploy/faultscope.yaml')]])(
  'accepts the config in %s',
  (page, source) => {
    const env = { SLACK_WEBHOOK_URL: 'http://127.0.0.1/', PAGERDUTY_KEY: 'fake', HOOK_SECRET: 'fake' };
    expect(parseConfig(source, page, env).rules.length).toBeGreaterThan(0);
  },
);

it("answers the API's example", async () => {
  const { stdout } = await run('bash', [
    '-c',
    snippet('docs/dashboard.md', 'API').replace('http://localhost:4318', server.url),
  ]);
  expect(JSON.parse(stdout).cells).toEqual([]);
});

it("follows the drill's script", async () => {
  const drill = await start([CLI, 'simulate', '--port', '0', '--scenario', 'quota_exceeded']);
  onTestFinished(() => drill.stop());
  await run('bash', ['-c', snippet('docs/operating.md', 'Drills').replace('http://127.0.0.1:4319', drill.url)]);
  const body = JSON.stringify({ model: 'big', messages: [{ role: 'user', content: 'Hello' }] });
  const ask = () =>
    fetch(`${drill.url}/v1/chat/completions`, { method: 'POST', body, headers: { authorization: 'Bearer any' } });
  expect([(await ask()).headers.get('retry-after'), (await ask()).status]).toEqual(['2', 200]);
});

it("follows the simulator's flags and script", async () => {
  const flags = snippet('docs/simulator.md', 'Command line').trim().split(' ').slice(2);
  const drill = await start([CLI, 'simulate', '--port', '0', ...flags]);
  onTestFinished(() => drill.stop());
  const body = JSON.stringify({ model: 'big', messages: [{ role: 'user', content: 'Hello' }] });
  const ask = () => fetch(`${drill.url}/v1/chat/completions`, { method: 'POST', body });
  expect((await ask()).headers.get('x-ratelimit-remaining-requests')).toBe('19');
  await run('bash', ['-c', snippet('docs/simulator.md', 'Over HTTP').replace('http://127.0.0.1:4319', drill.url)]);
  expect((await ask()).status).toBe(503);
});

it.each(PAGES)('has no broken link in %s', (page) => {
  const anchorsOf = (target) =>
    [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) => title.toLowerCase().replaceAll(' ', '-'));
  const broken = [...read(page).matchAll(/\]\((?!http)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
