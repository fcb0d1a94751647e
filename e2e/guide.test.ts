// Follows docs/guide.md block by block. Only the ports differ, and the command is run without its setup script.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { APP_FOLDER, CLI, eventually, ROOT, run, start } from './support/processes.ts';

const guide = readFileSync(join(ROOT, 'docs/guide.md'), 'utf8');

it('takes a newcomer from one line to an alert', async () => {
  const blocks = [...guide.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, source]) => source);
  const [config, services, app, overload, rescued, listCalls, emptyAccount, failed, ...later] = blocks;
  const [withFallback, runAgain, fellBack, hookSource, startHook, threeCalls, alert, ...untested] = later;
  expect(untested).toEqual([]);

  const cwd = mkdtempSync(join(APP_FOLDER, '.test-app-'));
  const started = [];
  onTestFinished(async () => {
    await Promise.all(started.map((each) => each.stop()));
    rmSync(cwd, { recursive: true });
  });
  const urls = {};
  const local = (text) => text.replace(/http:\/\/[\w.]+:(43\d\d)/g, (_, port) => urls[port]);
  const save = (file, source) => writeFileSync(join(cwd, file), local(source));
  const shell = async (commands) => {
    const env = { FAULTSCOPE_ENDPOINT: urls[4318] };
    const { stdout, stderr } = await run('bash', ['-ec', local(commands)], { cwd, env });
    // On a busy machine an app may exit before the server has acknowledged its span.
    expect(stderr.replace(/.*(before the exit\.|\(no answer\).*)\n/g, '')).toBe('');
    return stdout;
  };
  const background = async (line, port = /--port (\d+)/.exec(line)[1]) => {
    const [program, ...args] = line
      .replace(`--port ${port}`, '--port 0')
      .replace(/ &\s*$/, '')
      .split(' ');
    const running = await start(program === '../../scripts/faultscope' ? [CLI, ...args] : args, { cwd });
    started.push(running);
    urls[port] = running.url;
    return running;
  };

  // The hook starts first, as the config file needs its port.
  save('hook.js', hookSource.replace('listen(4321', 'listen(0'));
  const hook = await background(startHook, 4321);
  save('faultscope.yaml', config);
  await Promise.all(
    services
      .trim()
      .split('\n')
      .map((line) => background(line)),
  );

  save('app.js', app);
  expect(await shell(overload)).toBe(rescued);
  await eventually(async () =>
    expect(JSON.parse(await shell(listCalls)).calls).toMatchObject([
      { outcome: 'rescued', attempts: [{ category: 'model_overloaded' }, {}] },
    ]),
  );

  expect(await shell(emptyAccount)).toBe(failed);
  save('app.js', app.replace('register();', withFallback));
  expect(await shell(runAgain)).toBe(fellBack);

  expect(await shell(threeCalls)).toBe(fellBack.repeat(3));
  await eventually(() => expect(hook.output).toContain(alert));
});
