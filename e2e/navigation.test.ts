import { afterAll, beforeAll, expect, it } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { seriousViolations, useBrowser } from './support/browser.ts';
import { eventually, serve } from './support/processes.ts';

const LONG = 'a_very_long_name_with_no_place_to_break_'.repeat(3);
const folder = useFolder();
const open = useBrowser();
let [server, emptyPage] = [{}, ''];

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const failing = (category) => ({ 'llm.error_category': category, 'llm.outcome': 'failed' });
/** One call in ten times out. */
const steady = (count, endMs) =>
  times(count, (index) =>
    aCallSpan({ 'llm.account': `tenant-${index}`, ...(index % 10 === 0 && failing('timeout')) }, { endMs }),
  );
const longNamed = (category) =>
  aCallSpan({ 'llm.operation': LONG, 'llm.model': LONG, 'llm.output_tokens_received': 50, ...failing(category) });

beforeAll(async () => {
  server = await serve(folder);
  emptyPage = await (await fetch(server.url)).text();
  await postSpans(server.url, [...steady(600, Date.now() - 1_800_000), ...steady(100, Date.now() - 4_000_000)]);
  await postSpans(server.url, ['invalid_tool_call', ...times(3, () => 'quota_exceeded')].map(longNamed), {
    resource: { 'service.name': LONG },
  });
  await eventually(async () => expect((await server.get('incidents')).incidents).not.toEqual([]));
});
afterAll(() => server.stop());

it('starts the empty page with the install step', () => {
  expect(emptyPage).toMatch(/npm install \S+faultscope-agent.*register\(/s);
});

it.each([
  [`/calls/${'a'.repeat(32)}/${'b'.repeat(16)}`, 404],
  ['/calls/a/b', 404],
  ['/incidents/none', 404],
  ['/incidents/%25', 404],
  ['/incidents/%E0%A4%A', 400],
])('answers %s with %i', async (path, status) => {
  expect((await fetch(server.url + path)).status).toBe(status);
});

it('compares rates in the matrix, on one scale', async () => {
  const page = await open(`${server.url}/matrix`);
  await page.getByRole('link', { name: /timeout: 60 no change$/ }).waitFor();
  await page.getByRole('link', { name: /quota_exceeded: 3$/ }).waitFor();
  const colours = await page.locator('.heat-map a').evaluateAll((cells) =>
    cells.map((cell) => {
      cell.style.setProperty('--heat', '1');
      return getComputedStyle(cell).backgroundColor;
    }),
  );
  expect([colours.length, new Set(colours).size]).toEqual([3, 1]);
});

it('keeps the range and filters through an incident, a call and the logo', async () => {
  const query = '?range=6h&category=quota_exceeded';
  const page = await open(server.url + query);
  await page.getByRole('link', { name: /Quota exhausted/ }).click();
  await page.waitForURL(/incidents/);
  await page.getByRole('region', { name: 'Calls' }).getByRole('link').first().click();
  await page.getByRole('heading', { name: 'What happened' }).waitFor();
  await page.getByRole('link', { name: 'Faultscope' }).click();
  await page.waitForURL(`${server.url}/${query}`);
});

it('finds one of 600 accounts by keyboard, and keeps the focus', async () => {
  const page = await open(`${server.url}/calls`);
  await page.getByRole('link', { name: 'Export CSV up to the newest 10,000' }).waitFor();
  await page.locator('#custom-range').waitFor({ state: 'attached' });
  await page.getByRole('button', { name: 'account' }).press('Enter');
  await page.getByText('The 50 commonest of 601').waitFor();
  expect(await seriousViolations(page)).toEqual([]);
  await page.keyboard.type('NT-599');
  await page.keyboard.press('Enter');
  await page.waitForURL(/account=tenant-599/);
  await page.locator('.filter.set:focus').waitFor();

  const [{ trace_id, span_id }] = (await server.get('calls?account=tenant-599')).calls;
  await page.getByRole('searchbox').fill(` 00-${trace_id}-${span_id}-01`.toUpperCase());
  await page.keyboard.press('Enter');
  await page.waitForURL(/q=00-/);
  await page.locator('.search input:focus').waitFor();
  expect(await page.locator('tbody tr').count()).toBe(1);
});

it('keeps the focus over a refresh, and says when it is paused', async () => {
  const page = await open(`${server.url}/matrix?by=service`);
  await page.locator('#custom-range').waitFor({ state: 'attached' });
  await page.getByRole('link', { name: 'Rate', exact: true }).focus();
  await postSpans(server.url, [aCallSpan()], { resource: { 'service.name': 'latecomer' } });
  await page.getByRole('rowheader', { name: /latecomer/ }).waitFor();
  expect(await page.locator(':focus').innerText()).toBe('Rate');

  await page.keyboard.press('Tab');
  await page.locator('.heat-map a').first().focus();
  await page.getByRole('button', { name: 'Paused' }).waitFor();
  await page.getByRole('link', { name: 'Rate', exact: true }).focus();
  await page.getByRole('button', { name: 'Live' }).waitFor();
  await page.locator('h1').selectText();
  await page.getByRole('button', { name: 'Paused' }).waitFor();
});

it('does not refresh while a slow card is loading', async () => {
  const page = await open(`${server.url}/alerts`);
  await page.clock.install();
  // No query here is slow, so the page gets a placeholder that stays.
  await page.route(`${server.url}/`, async (route) => {
    const response = await route.fetch();
    const html = await response.text();
    await route.fulfill({ response, body: html.replace('</body>', '<div class="pending"></div></body>') });
  });
  await page.goto(server.url);
  await page.getByRole('figure', { name: 'Latency over time' }).locator('svg').waitFor();
  const asked = [];
  page.on('request', (request) => request.url().endsWith('/healthz') && asked.push(request));
  await page.clock.runFor(20_000);
  expect(asked).toEqual([]);
  await page.locator('body > .pending').evaluate((element) => element.classList.remove('pending'));
  await Promise.all([page.waitForRequest('**/healthz'), page.clock.runFor(6000)]);
});

it('zooms by touch, labels the range in full, and refuses the year 20266', async () => {
  const page = await open(server.url, {
    hasTouch: true,
    viewport: { width: 390, height: 900 },
    timezoneId: 'Asia/Tokyo',
  });
  const chart = page.getByRole('figure', { name: 'Latency over time' }).locator('svg');
  await chart.scrollIntoViewIfNeeded();
  const { x, y } = await chart.boundingBox();
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...offsets) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: offsets.map((offset) => ({ x: x + offset, y: y + 100 })),
    });
  await touch('touchStart', 130);
  for (const offset of [160, 220, 270]) await touch('touchMove', offset);
  await touch('touchEnd');
  await page.waitForURL(/from=.*to=/);
  const { from, to } = Object.fromEntries(new URL(page.url()).searchParams);
  // Half of the plot's width, give or take the buckets at its ends.
  expect(Math.abs(Date.parse(to) - Date.parse(from) - 1_800_000)).toBeLessThan(180_000);

  await page.getByRole('button', { name: /^\w+ \d+, .* – \w+ \d+, .* GMT\+9$/ }).click();
  await page.getByLabel('To', { exact: true }).fill('20266-01-01T00:00');
  await page.getByRole('button', { name: 'Apply' }).click();
  await page.locator('#custom-range:popover-open :invalid').waitFor();
  await page.goto(`${server.url}/?to=20266-01-01T00:00`);
  await page.getByText('to must be an ISO 8601 time').waitFor();
});

it('keeps every figure in sight beside long names, on a phone and at 1280 px', async () => {
  const [{ id }] = (await server.get('incidents')).incidents;
  const [call] = (await server.get('calls?category=quota_exceeded')).calls;
  const page = await open(`${server.url}/incidents`);
  const details = [`/incidents/${id}`, `/calls/${call.trace_id}/${call.span_id}`];
  const tooWide = (boxes) =>
    boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent.slice(0, 40));
  for (const path of ['/', '/matrix', `/calls?model=${LONG}`, ...details]) {
    await page.goto(server.url + path);
    await page.locator('h1').waitFor();
    for (const width of [390, 1280]) {
      await page.setViewportSize({ width, height: 900 });
      // A chart takes a frame to follow the new width.
      await eventually(async () =>
        expect([path, width, await page.locator('html, .card, .scroller').evaluateAll(tooWide)]).toEqual([
          path,
          width,
          [],
        ]),
      );
    }
  }
});
