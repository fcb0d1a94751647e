// The built agent outside plain Node: a call that fails once is rescued, and its span is exported.
import { once } from 'node:events';
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { build } from 'esbuild';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { DEFAULT_TEXT, Simulator } from '../packages/simulator/src/index.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { APP_FOLDER, ROOT, run } from './support/processes.ts';

const outside = useFolder();
const appFolder = mkdtempSync(join(APP_FOLDER, '.test-app-'));
afterAll(() => rmSync(appFolder, { recursive: true }));

const app = join(appFolder, 'app.js');
writeFileSync(
  app,
  `import { setTimeout as sleep } from 'node:timers/promises';
  import { register } from '@faultscope/agent';
  import OpenAI from 'openai';

  const agent = register();
  // With the SDK's retries off, only the agent can rescue the call.
  new OpenAI({ maxRetries: 0 }).chat.completions
    .create({ model: 'big', messages: [{ role: 'user', content: 'Hello' }] })
    .then(async (answer) => {
      console.log(answer.choices[0].message.content);
      while (agent.stats().exported === 0) await sleep(20);
    });`,
);

/** Install scripts are off, so a runtime's binary is still in the package for this platform, which pnpm links beside its own. */
function binaryOf(runtime, scope, path) {
  const packages = join(realpathSync(join(ROOT, 'node_modules', runtime)), '..', scope);
  return join(packages, readdirSync(packages)[0], path);
}

async function expectRescue(command, args, { env, cwd = appFolder } = {}) {
  const exports = [];
  const receiver = createServer(async (request, response) => {
    exports.push({ path: request.url, body: (await buffer(request)).toString('latin1') });
    response.end();
  });
  const [sim] = await Promise.all([Simulator.start(), once(receiver.listen(0, '127.0.0.1'), 'listening')]);
  onTestFinished(async () => {
    receiver.close();
    await sim.close();
  });
  sim.script({ fail: 'model_overloaded' });

  const settings = {
    FAULTSCOPE_ENDPOINT: `http://127.0.0.1:${receiver.address().port}`,
    OPENAI_BASE_URL: `${sim.url}/v1`,
    OPENAI_API_KEY: 'fake-key-1',
    DO_NOT_TRACK: '1',
  };
  const output = await run(command, args, { cwd, env: { ...settings, ...env } });
  expect(output).toEqual({ stdout: `${DEFAULT_TEXT}\n`, stderr: '' });
  expect(sim.requests.length).toBe(2);
  // Protobuf holds an attribute's name and value as plain text, a few bytes apart.
  expect(exports).toEqual([{ path: '/v1/traces', body: expect.stringMatching(/llm\.outcome.{4}rescued/s) }]);
}

it('runs on Bun', () =>
  expectRescue(binaryOf('bun', '@oven', 'bin/bun'), ['--no-install', app], {
    env: { BUN_RUNTIME_TRANSPILER_CACHE_PATH: '0', BUN_ENABLE_CRASH_REPORTING: '0' },
  }));

it('runs on Deno', () => {
  const offline = ['--no-config', '--no-lock', '--cached-only', '--node-modules-dir=manual'];
  const permissions = ['--allow-net=127.0.0.1', '--allow-env', '--allow-read'];
  return expectRescue(binaryOf('deno', '@deno', 'deno'), ['run', ...offline, ...permissions, app], {
    env: { DENO_NO_UPDATE_CHECK: '1', DENO_DIR: join(outside, 'deno') },
  });
});

it('runs in an esbuild bundle, away from any node_modules', async () => {
  const outfile = join(outside, 'app.mjs');
  await build({ entryPoints: [app], bundle: true, platform: 'node', format: 'esm', outfile, logLevel: 'error' });
  await expectRescue(process.execPath, [outfile], { cwd: outside });
});
