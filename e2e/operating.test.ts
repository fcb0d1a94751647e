import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { seriousViolations, useBrowser } from './support/browser.ts';
import { eventually } from './support/processes.ts';
import { failsWith, quotaFailures, useCommand } from './support/servers.ts';

const { folder, faultscope, serveForTest } = useCommand();
const open = useBrowser();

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
