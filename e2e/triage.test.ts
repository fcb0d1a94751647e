import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { startReceiver } from '../packages/server/src/testing/receiver.ts';
import { Simulator } from '../packages/simulator/src/index.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { seriousViolations, useBrowser } from './support/browser.ts';
import { askSource, eventually, runApp, serve } from './support/processes.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const folder = useFolder();
const open = useBrowser();
let [server, receiver, alert, thirdCallEnded] = [{}, {}, {}, 0];

beforeAll(async () => {
  const [dry, spare] = await Promise.all([Simulator.start(), Simulator.start()]);
  receiver = await startReceiver();
  const config = join(folder, 'faultscope.yaml');
  writeFileSync(
    config,
    `trace_url: "http://127.0.0.1:9/trace/{trace_id}"
channels: { oncall: { type: webhook, url: "${receiver.url}/private-path", secret: "whsec_cHJpdmF0ZS1zZWNyZXQtb2YtMjQtYnl0ZXMh" } }`,
  );
  server = await serve(folder, ['--config', config]);
  dry.always(() => ({ fail: 'quota_exceeded' }));
  const { stdout } = await runApp(`
    import { register, withOperation } from '@faultscope/agent';
    import OpenAI from 'openai';
    register({
      endpoint: '${server.url}', serviceName: 'support',
      providers: { openai: { baseUrl: '${dry.url}/v1' }, anthropic: { baseUrl: '${spare.url}', apiKey: 'fake-key-2' } },
      classes: { strong: ['openai/big'], weak: ['anthropic/small'] },
      defaults: { fallback: 'weak' },
    });
    for (let call = 0; call < 3; call++) await withOperation('summary', () => ${askSource(dry.url)});
    console.log(Date.now());`);
  thirdCallEnded = Number(stdout);
  await eventually(() => expect(receiver.received.length).toBe(1));
  [alert] = receiver.received;
  const odd = { 'llm.operation': MARKUP, 'llm.error_category': 'unknown', 'llm.error_message': MARKUP };
  await postSpans(server.url, [
    aCallSpan(odd, { endMs: Date.now() - 1_800_000 }),
    ...Array.from({ length: 60 }, (_, index) => aCallSpan({}, { endMs: Date.now() - 600_000 - index })),
  ]);
  await Promise.all([dry.close(), spare.close()]);
});
afterAll(() => Promise.all([server.stop(), receiver.close()]));

it('alerts within 10 s of the third call, although fallback rescued them all', async () => {
  expect(alert.body).toMatchObject({ event: 'opened', incident: { rule: 'quota_spike', provider: 'openai' } });
  expect(alert.at - thirdCallEnded).toBeLessThan(10_000);
  expect(await server.get('summary?operation=summary')).toMatchObject({ calls: 3, rescued: 3 });
});

it('leads from the alert to its incident and on to a call', async () => {
  const page = await open(alert.body.url, { timezoneId: 'Asia/Tokyo' });
  await page.getByRole('heading', { name: /Quota exhausted at openai/ }).waitFor();
  await page.getByRole('row', { name: 'support summary 3 0 Sent 3 to anthropic/small.' }).waitFor();
  for (const text of ['You exceeded your current quota', 'Add credit or raise the limit', 'GMT+9'])
    await page.getByText(text).waitFor();

  await page.getByRole('button', { name: 'Acknowledge' }).press('Enter');
  await page.getByRole('heading', { name: /acknowledged/ }).waitFor();
  await page.getByRole('button', { name: 'Mute 1 h' }).click();
  await page.getByRole('button', { name: 'Unmute' }).click();
  await page.getByText('Notifications are on again.').waitFor();

  await page.getByRole('region', { name: 'Calls' }).getByRole('link').last().click();
  await page.getByText('Moved to the next model of its fallback class').waitFor();
  const traceId = page.url().split('/').at(-2);
  expect(await page.getByRole('link', { name: /your tracing tool/ }).getAttribute('href')).toBe(
    `http://127.0.0.1:9/trace/${traceId}`,
  );
  expect(await page.locator('.track .bar').count()).toBe(2);
});

it('shows the move on the drift page, and an unknown price as unknown', async () => {
  const page = await open(server.url);
  await page.getByRole('link', { name: 'Quota exhausted at openai' }).waitFor();
  await page.getByRole('row', { name: /^summary anthropic\/small \d+ unknown/ }).waitFor();
  await page.getByRole('link', { name: 'Drift' }).click();
  await page
    .getByRole('row', { name: /big → anthropic\/\s?small ↓ downgrade quota_exceeded 3 3 100%/ })
    .getByRole('link')
    .click();
  await page.waitForURL(/scope=fallback/);
  await eventually(async () => expect(await page.getByText('↓ downgrade').count()).toBe(3));
});

it('zooms on a drag, and keeps the reader in place while new calls arrive', async () => {
  const page = await open(server.url);
  const chart = page.getByRole('figure', { name: 'Latency over time' }).locator('svg');
  const { x, y, width } = await chart.boundingBox();
  await page.mouse.move(x + width * 0.4, y + 80, { steps: 4 });
  await page.locator('.recharts-tooltip-cursor').waitFor({ state: 'attached' });
  await page.mouse.down();
  await page.mouse.move(x + width * 0.7, y + 80, { steps: 8 });
  await page.locator('.recharts-reference-area').waitFor({ state: 'attached' });
  await page.mouse.up();
  await page.waitForURL(/from=.*to=/);

  await page.getByRole('button', { name: '1h' }).click();
  await page.getByRole('button', { name: 'Live' }).waitFor();
  await page.mouse.move(0, 0);
  await page.evaluate(() => scrollTo(0, 120));
  await postSpans(server.url, [aCallSpan()], { resource: { 'service.name': 'latecomer' } });
  await page.getByRole('link', { name: 'latecomer' }).waitFor();
  expect(await page.evaluate(() => scrollY)).toBe(120);
});

it('pages, searches and exports calls', async () => {
  const page = await open(`${server.url}/calls`);
  await page.getByRole('link', { name: 'Older' }).click();
  await page.getByRole('cell', { name: MARKUP }).waitFor();

  const [call] = (await server.get('calls?operation=summary')).calls;
  await page.getByRole('searchbox').fill(` ${call.request_id} `);
  await page.keyboard.press('Enter');
  await eventually(async () =>
    expect(await page.locator('tbody tr').allInnerTexts()).toEqual([expect.stringContaining('summary')]),
  );
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export CSV' }).click(),
  ]);
  expect(
    readFileSync(await download.path(), 'utf8')
      .trim()
      .split('\n')
      .slice(1),
  ).toEqual([expect.stringContaining(call.trace_id)]);
});

it("tests a channel and logs the delivery, without showing the channel's address", async () => {
  const page = await open(`${server.url}/alerts`);
  await page.getByRole('row', { name: /quota_spike firing/ }).waitFor();
  await page.getByRole('button', { name: 'Send a test to oncall' }).click();
  await page.getByRole('row', { name: /oncall test .* delivered 1 HTTP 200/ }).waitFor();
  expect((await (await fetch(page.url())).text()) + server.output).not.toMatch(/private-path|whsec_/);
});

it('explains a filter that it cannot read', async () => {
  const page = await open(`${server.url}/drift?from=yesterday`);
  await page.getByText('from must be an ISO 8601 time').waitFor();
});

it.each([
  ['light', 1360],
  ['dark', 390],
])(
  'has no serious accessibility violation and no sideways scroll: %s, %i px',
  { timeout: 120_000 },
  async (colorScheme, width) => {
    const [call] = (await server.get('calls?category=unknown')).calls;
    const page = await open(server.url, { colorScheme, viewport: { width, height: 900 } });
    const details = [`/incidents/${alert.body.incident.id}`, `/calls/${call.trace_id}/${call.span_id}`];
    for (const path of ['/', '/matrix', '/drift', '/calls', '/incidents', '/alerts', ...details]) {
      await page.goto(server.url + path);
      await page.locator('h1').waitFor();
      const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
      expect([path, overflow, await seriousViolations(page)]).toEqual([path, 0, []]);
    }
  },
);
