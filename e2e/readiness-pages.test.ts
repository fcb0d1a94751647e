import { afterAll, beforeAll, expect, it } from 'vitest';
import { aCallSpan, postSpans } from '../packages/server/src/testing/otlp.ts';
import { useFolder } from '../packages/store/src/testing/stores.ts';
import { seriousViolations, useBrowser } from './support/browser.ts';
import { serve } from './support/processes.ts';

const MARKUP = '<img src=x onerror=alert(1)>';
const folder = useFolder();
const open = useBrowser();
const moved = aCallSpan({
  'llm.operation': 'agent',
  'llm.fallback_ready': true,
  'llm.attempts': JSON.stringify([
    { category: 'invalid_request', decision: 'retry', why: 'setting_refused' },
    { adjusted: ['temperature', MARKUP] },
  ]),
});
let server = {};

beforeAll(async () => {
  server = await serve(folder);
  const blocked = { 'llm.fallback_ready': false, 'llm.fallback_blocker': `provider_state: ${MARKUP}` };
  await postSpans(server.url, [
    moved,
    aCallSpan({ 'llm.operation': 'agent', ...blocked }),
    aCallSpan({ 'llm.operation': 'unsampled' }),
  ]);
});
afterAll(() => server.stop());

const textOfCard = (page, title) => page.locator('section.card', { hasText: title }).innerText();

it('shows the share that could move, its sample and what blocks the rest', async () => {
  const page = await open(`${server.url}/drift`);
  const text = await textOfCard(page, 'Ready for an outage');
  for (const part of ['50% could move', 'small sample', '1 of 2 sampled', MARKUP, 'store: false', 'unsampled'])
    expect(text).toContain(part);
  expect(await seriousViolations(page)).toEqual([]);
});

it('gives no all-clear without a sample', async () => {
  const text = await textOfCard(await open(`${server.url}/drift?operation=unsampled`), 'Ready for an outage');
  expect(text).toContain('Not known');
  expect(text).not.toContain('%');
});

it('shows adjusted and refused settings on the page of a call', async () => {
  const text = await textOfCard(await open(`${server.url}/calls/${moved.traceId}/${moved.spanId}`), 'What happened');
  for (const part of ['Sent again without a setting', 'temperature', MARKUP]) expect(text).toContain(part);
});
