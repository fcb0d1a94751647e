// Each page over 30 days: its queries beside a raw scan, then the whole page from a real server.
// CALLS=1e6,1e8 chooses the sizes, and RAW_SCAN_UP_TO the most calls that are also scanned raw.
// STORES names a folder that keeps each filled store for the next run. Its calls age, so refill it after a day.
import assert from 'node:assert/strict';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Session } from 'chdb';
import * as queries from '../packages/store/src/index.ts';
import { openStore } from '../packages/store/src/open-store.ts';
import { fillStore, setThrows } from './lib/fill-store.js';
import { interleave, median, printTable, timed } from './lib/measure.js';
import { scratchFolder, startServer } from './lib/processes.js';

const SIZES = (process.env.CALLS ?? '1e6,3e6,1e7').split(',').map(Number);
const RAW_SCAN_UP_TO = Number(process.env.RAW_SCAN_UP_TO ?? 1e7);
const STORES = process.env.STORES ?? scratchFolder();
assert(
  SIZES.every((calls) => Number.isInteger(calls) && calls > 0),
  'CALLS must be whole numbers with commas between them, such as 1e6,1e8',
);

/** What each page asks, besides the filter bar's values. */
const PAGES = {
  '/': (db, filters) =>
    Promise.all([queries.queryOverview(db, filters, filters.to), queries.queryRunHealth(db, filters)]),
  '/matrix': (db, filters) => queries.queryMatrix(db, filters),
  '/drift': (db, filters) =>
    Promise.all([
      queries.queryDrift(db, filters),
      queries.queryDriftSeries(db, filters, 8),
      queries.queryModelChanges(db, filters),
    ]),
  '/calls': (db, filters) => queries.queryCalls(db, filters),
  '/incidents': (db, filters) => queries.queryIncidents(db, filters),
};

const API_LISTS = [
  'summary',
  'matrix',
  'calls',
  'calls.csv',
  'drift',
  'fallbacks',
  'unrecognised',
  'capacity',
  'runs',
  'incidents',
];

async function worstPercentileError(db, filters) {
  const [{ latency, first }] = await db.query(
    `SELECT quantilesExact(0.5, 0.95)(latency_ms) AS latency, quantileExact(0.95)(first_content_ms) AS first FROM ${db.table('attempts')} WHERE is_call`,
  );
  const summary = await queries.querySummary(db, filters);
  const ratios = [
    summary.p50_latency_ms / latency[0],
    summary.p95_latency_ms / latency[1],
    summary.p95_first_content_ms / first,
  ];
  return Math.max(...ratios.map((ratio) => Math.abs(ratio - 1)));
}

async function compareWithRawScan(db, now) {
  const filters = { from: now - 30 * 86_400_000, to: now };
  const variants = { ours: db, control: db, raw: db.withSettings({ optimize_use_projections: 0 }) };
  const rows = [];
  for (const [Page, ask] of Object.entries(PAGES)) {
    const samples = await interleave(variants, { rounds: 3 }, (each) => timed(() => ask(each, filters)));
    assert.deepEqual(samples.ours[0].result, samples.raw[0].result, `${Page} must equal a raw scan`);
    const [ours, control, raw] = Object.values(samples).map((each) => Math.round(median(each.map(({ ms }) => ms))));
    rows.push({
      Page,
      'Queries, ms': ours,
      Control: control,
      'Raw scan': raw,
      'Times faster': (raw / ours).toFixed(1),
    });
  }
  printTable(
    `The same answers as a raw scan; percentiles within ${((await worstPercentileError(db, filters)) * 100).toFixed(2)}% of exact`,
    rows,
  );
}

async function everyPage(server) {
  const [call] = (await (await fetch(`${server.url}/api/v1/calls?range=30d&limit=1`)).json()).calls;
  const overMonth = (paths) => Object.fromEntries(paths.map((path) => [path, `${path}?range=30d`]));
  return {
    ...overMonth([...Object.keys(PAGES), '/alerts', '/capacity', '/runs']),
    '/, for one service': '/?range=30d&service=service-1',
    '/, for one tenant': '/?range=30d&tenant=tenant-7',
    '/, for one user': `/?range=30d&user=${call.user}`,
    '/matrix, by tenant': '/matrix?range=30d&by=tenant',
    'the runs that failed': '/runs?range=30d&scope=failed',
    'the runs of one user': `/runs?q=${call.user}`,
    'a run': `/runs/${call.trace_id}`,
    'a call': `/calls/${call.trace_id}/${call.span_id}`,
    'a search': `/calls?range=30d&q=${call.request_id}`,
    'a filter that matches nothing': '/calls?range=30d&operation=operation-1&model=qwen3',
    ...overMonth(API_LISTS.map((name) => `/api/v1/${name}`)),
    '/api/v1/facets': '/api/v1/facets?range=30d&name=tenant',
  };
}

/** These look up the calls of each run that threw. */
const pagesOfThrows = () =>
  Object.fromEntries(
    ['24h', '30d'].flatMap((range) =>
      ['/?', '/runs?scope=failed&', '/api/v1/runs?'].map((path) => `${path}range=${range}`).map((path) => [path, path]),
    ),
  );

async function timePages(dataDir, title, pagesOn) {
  const server = await startServer(dataDir);
  const paths = await pagesOn(server);
  const samples = await interleave(paths, { rounds: 7, warmUp: 1 }, async (path) => {
    const isPage = !path.startsWith('/api/');
    const cpuBefore = server.cpuMs();
    const start = performance.now();
    const response = await fetch(server.url + path);
    assert.equal(response.status, 200, path);
    let [result, shownMs] = [''];
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      result += text;
      // A page's heading comes with all but its slowest cards.
      if (isPage && !shownMs && result.includes('<h1>')) shownMs = performance.now() - start;
    }
    const ms = performance.now() - start;
    if (isPage) {
      assert.match(result, /<h1>/);
      assert.doesNotMatch(result, /cannot be shown|data-dgst/);
    }
    return { ms, shownMs: shownMs ?? ms, cpuMs: server.cpuMs() - cpuBefore };
  });
  printTable(
    `${title}. The server's peak memory was ${server.peakMb()} MB`,
    Object.entries(samples).map(([Page, each]) => ({
      Page,
      'First shown, ms': Math.round(median(each.map(({ shownMs }) => shownMs))),
      'Median, ms': Math.round(median(each.map(({ ms }) => ms))),
      "The server's CPU, ms": median(each.map(({ cpuMs }) => cpuMs)),
    })),
  );
  await server.stop();
}

async function withStore(dataDir, use) {
  const store = await openStore({ dataDir });
  await use(store).finally(() => store.close());
}

/** A store gets its name once it is full, so that a fill that was cut short is never measured. */
async function filledStore(calls) {
  const [dataDir, partial] = [join(STORES, String(calls)), join(STORES, 'partial')];
  if (existsSync(dataDir)) return dataDir;
  rmSync(partial, { recursive: true, force: true });
  mkdirSync(partial, { recursive: true });
  // The first session sets the engine's memory limit, and a day in one insert can need more than the server allows itself.
  const unlimited = new Session(join(partial, 'clickhouse'));
  await withStore(partial, ({ control }) => fillStore(control, calls, Date.now()));
  unlimited.close();
  renameSync(partial, dataDir);
  return dataDir;
}

for (const calls of SIZES) {
  const dataDir = await filledStore(calls);
  if (calls === SIZES.findLast((each) => each <= RAW_SCAN_UP_TO))
    await withStore(dataDir, ({ reader }) => compareWithRawScan(reader, Date.now()));
  await withStore(dataDir, ({ control }) => setThrows(control, 0));
  await timePages(dataDir, `${calls / 1e6} million calls: whole pages and API lists over 30 days`, everyPage);
  await withStore(dataDir, ({ control }) => setThrows(control, 0.001));
  await timePages(dataDir, 'The same, where one run in a thousand threw', pagesOfThrows);
}
