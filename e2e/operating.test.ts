import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { startReceiver } from '../packages/server/src/testing/receiver.ts';
import { startHttpFront } from '../packages/store/src/testing/http-front.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { seriousViolations, useBrowser } from './support/browser.ts';
import { CLI, eventually, run, serve } from './support/processes.ts';

const folder = useFolder();
const open = useBrowser();
const faultscope = (...args) => run(process.execPath, [CLI, ...args], { cwd: folder });
const failsWith = (message) => ({ code: 1, stderr: expect.stringMatching(message) });
const quotaFailures = (account = 'default') =>
  Array.from({ length: 3 }, () => aCallSpan({ 'llm.error_category': 'quota_exceeded', 'llm.account': account }));

async function serveForTest(name, flags, options) {
  const server = await serve(join(folder, name), flags, options);
  onTestFinished(() => server.stop());
  return server;
}

it('says what to do when it cannot start', async () => {
  const { url } = await serveForTest('busy');
  writeFileSync(join(folder, 'a-file'), '');
  writeFileSync(join(folder, 'bad.yaml'), 'rules:\n  quota_spike: { window: soon }\n');
  for (const [flags, message] of [
    [['--port', new URL(url).port], /is in use\. Stop what is listening/],
    [['--data-dir', 'busy'], /another Faultscope server is using it/],
    [['--data-dir', 'a-file/data'], /cannot be written .* Fix its permissions/],
    [['--host', '0.0.0.0'], /set FAULTSCOPE_INGEST_TOKEN and FAULTSCOPE_ACCESS_TOKEN/],
    [['--config', 'bad.yaml'], /bad\.yaml, line 2: .*expected a duration/],
  ])
    await expect(faultscope('serve', '--port', '0', '--data-dir', 'unused', ...flags)).rejects.toMatchObject(
      failsWith(message),
    );
});

it('restores calls, incidents and retention from a backup, taken running or stopped', async () => {
  const server = await serveForTest('original', ['--retention-days', '90']);
  await postSpans(server.url, [...quotaFailures(), aCallSpan({}, { endMs: Date.now() - 60 * 86_400_000 })]);
  await eventually(async () => expect((await server.get('incidents')).incidents.length).toBe(1));
  const contents = async (each) => [
    await each.get('calls?range=90d'),
    (await each.get('incidents')).incidents.map(({ id }) => id),
  ];
  const before = await contents(server);
  const { file } = await server.get('backups', { method: 'POST' });
  await server.stop();
  await faultscope('backup', "it's saved.tar", '--data-dir', 'original');

  for (const [index, backup] of [file, "it's saved.tar"].entries()) {
    await faultscope('restore', backup, '--data-dir', `restored-${index}`);
    const restored = await serveForTest(`restored-${index}`);
    expect(await contents(restored)).toEqual(before);
    expect(
      await (await postSpans(restored.url, [aCallSpan({}, { endMs: Date.now() - 80 * 86_400_000 })])).json(),
    ).toEqual({});
  }
  await expect(faultscope('restore', file, '--data-dir', 'original')).rejects.toMatchObject(
    failsWith(/data here already/),
  );
  await expect(faultscope('backup', 'none.tar', '--data-dir', 'mistyped')).rejects.toMatchObject(
    failsWith(/no data here/),
  );
});

it('tells a newcomer about the ingest token only where one is needed, and never shows it', async () => {
  for (const token of ['', 'send-spans']) {
    const server = await serveForTest(`newcomer-${token}`, [], { env: { FAULTSCOPE_INGEST_TOKEN: token } });
    const page = await open(server.url);
    await page.getByRole('heading', { name: 'Waiting for the first call' }).waitFor();
    expect(await page.getByText('FAULTSCOPE_INGEST_TOKEN').count()).toBe(token ? 1 : 0);
    expect(await page.content()).not.toContain('send-spans');
  }
});

it('asks for the access token, then opens the page that was wanted', async () => {
  const server = await serveForTest('guarded', [], { env: { FAULTSCOPE_ACCESS_TOKEN: 'let-me-in' } });
  const page = await open(`${server.url}/alerts`);
  expect(await seriousViolations(page)).toEqual([]);
  await page.getByLabel('Access token').fill('let-me-in');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Rules' }).waitFor();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.getByLabel('Access token').waitFor();
  expect((await page.request.get(`${server.url}/api/v1/calls`)).status()).toBe(401);
});

describe('on a ClickHouse server', () => {
  let front = {};
  beforeAll(async () => {
    mkdirSync(join(folder, 'remote'));
    front = await startHttpFront(join(folder, 'remote'));
  });
  afterAll(() => front.close());

  it('shares it between two servers, which notify once, also after one has stopped', async () => {
    const receiver = await startReceiver();
    onTestFinished(receiver.close);
    writeFileSync(join(folder, 'shared.yaml'), `channels: { oncall: { type: webhook, url: "${receiver.url}" } }`);
    const flags = ['--clickhouse-url', `${front.url}/shared`, '--config', join(folder, 'shared.yaml')];
    const servers = [await serveForTest('unused', flags), await serveForTest('unused', flags)];
    const events = () => receiver.received.map(({ body }) => `${body.event} ${body.incident.account}`);

    const spans = quotaFailures('first');
    for (const { url } of servers) await postSpans(url, spans);
    await eventually(() => expect(events()).toEqual(['opened first']));
    const { id } = receiver.received[0].body.incident;
    await servers[1].get(`incidents/${id}/acknowledge`, { method: 'POST' });
    await eventually(() => expect(events()).toEqual(['opened first', 'acknowledged first']));

    await servers[0].stop();
    await postSpans(servers[1].url, quotaFailures('second'));
    await eventually(() => expect(events()).toEqual(['opened first', 'acknowledged first', 'opened second']));
    expect((await servers[1].get('summary')).calls).toBe(6);
  });

  it('answers 503 while it is down, recovers, and never logs its password', async () => {
    const server = await serveForTest('unused', ['--clickhouse-url', `${front.url}/flaky`]);
    const spans = [aCallSpan()];
    front.down = true;
    const refused = await postSpans(server.url, spans);
    const metrics = await fetch(`${server.url}/metrics`);
    front.down = false;
    expect([refused.status, refused.headers.get('retry-after'), metrics.status]).toEqual([503, '5', 200]);
    expect([(await postSpans(server.url, spans)).status, (await server.get('summary')).calls]).toEqual([200, 1]);
    expect(server.output).not.toMatch(/p(@|%40)ss/);

    const wrong = faultscope('serve', '--port', '0', '--clickhouse-url', front.url.replace('tester', 'nobody'));
    await expect(wrong).rejects.toMatchObject(
      failsWith(/^faultscope: ClickHouse at http:\/\/127[\d.:]+ cannot be used: Authentication/),
    );
  });
});
