import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { restoreStore } from '@faultscope/store/open';
import { pino } from 'pino';
import { expect, it, onTestFinished } from 'vitest';
import { useFolder } from '../../store/src/testing/stores.ts';
import { parseConfig } from './config/load-config.ts';
import { startServer } from './server.ts';
import { aCallSpan, postSpans } from './testing/otlp.ts';

// The server of commit 48641d5 wrote the backup, and gave these answers, by API path, just before.
// It kept calls for 20,000 days, so the six in the backup do not expire.
const fixture = (name) => readFileSync(join(import.meta.dirname, 'testing/fixtures', name));
const folder = useFolder();

it('opens the data of schema 2 whole, and stores new calls beside it', async () => {
  const [store, backup] = [{ dataDir: join(folder, 'data') }, join(folder, 'backup.tar')];
  writeFileSync(backup, gunzipSync(fixture('schema-2-backup.tar.gz')));
  await restoreStore(store, backup);
  const options = { config: parseConfig('', '', {}), log: pino({ level: 'error' }), tokens: {}, pages: async () => {} };
  const server = await startServer({ port: 0, host: '127.0.0.1', store, ...options });
  onTestFinished(() => server.close());
  const get = async (path) => (await fetch(`${server.url}/api/v1/${path}`)).json();

  const [calls, summary, matrix, incidents] = Object.entries(JSON.parse(fixture('schema-2-answers.json')));
  const added = {
    priority: '',
    queued_ms: 0,
    queue_reason: '',
    key: null,
    rate_limits: [],
    fallback_ready: null,
    fallback_blocker: '',
    user: '',
    tenant: '',
    run_id: '',
  };
  const upgraded = calls[1].calls.map((call) => ({ ...call, ...added, run_operation: call.operation }));
  expect((await get(calls[0])).calls).toEqual(upgraded);
  expect(await get(summary[0])).toEqual(summary[1]);
  const cells = matrix[1].cells.map((cell) => ({ ...cell, previous_rate: null }));
  expect(await get(matrix[0])).toEqual({ ...matrix[1], cells });
  // The incident was open, and may be resolved at any moment now.
  const [{ id, title, opened_at }] = incidents[1].incidents;
  expect((await get(`incidents/${id}`)).incident).toMatchObject({ title, opened_at });

  const { control } = server.services.store;
  const projections = await control.query(
    "SELECT DISTINCT arraySort(projections) AS names FROM system.parts WHERE table = 'attempts' AND active",
  );
  const names = [
    'counts_hourly',
    'counts_twice_daily',
    'environments_hourly',
    'limits_hourly',
    'runs_daily',
    'tenant_rows',
    'tenants_daily',
  ];
  expect(projections).toEqual([{ names }]);

  const span = aCallSpan({ 'llm.queued_ms': 40, 'llm.key': 2, 'llm.fallback_ready': true });
  await postSpans(server.url, [span]);
  await control.execute(`OPTIMIZE TABLE ${control.table('attempts')} FINAL`);
  expect((await get(`calls/${span.traceId}/${span.spanId}`)).call).toMatchObject({ queued_ms: 40, key: 2 });
  const { readiness } = await get('drift?from=2020-01-01');
  const total = (name) => readiness.reduce((sum, operation) => sum + operation[name], 0);
  expect([total('calls'), total('sampled')]).toEqual([7, 1]);
  expect((await get(calls[0])).calls).toEqual(expect.arrayContaining(upgraded));
});
