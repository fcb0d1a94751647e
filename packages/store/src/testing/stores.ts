import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { openStore } from '../open-store.ts';
import { startHttpFront } from './http-front.ts';

export function useFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'faultscope-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function emptyTables(db) {
  const tables = await db.query(
    `SELECT name FROM system.tables WHERE database = '${db.name}' AND name != 'migrations'`,
  );
  for (const { name } of tables) await db.execute(`TRUNCATE TABLE ${db.table(name)}`);
}

/** An open store that is empty at the start of each test. FAULTSCOPE_TEST_STORE says where: see vitest.config.ts. */
export function useStore() {
  const dataDir = useFolder();
  const store = {};
  const where = process.env.FAULTSCOPE_TEST_STORE;
  let front = {};
  beforeAll(async () => {
    if (where === 'front') front = await startHttpFront(dataDir);
    const server = where === 'server' ? process.env.FAULTSCOPE_TEST_CLICKHOUSE_URL : front.url;
    const url = server && new URL(`/faultscope_test_${randomBytes(4).toString('hex')}`, server).href;
    Object.assign(store, await openStore({ dataDir, url }));
  });
  beforeEach(() => emptyTables(store.control));
  afterAll(async () => {
    if (where === 'server') await store.control.execute(`DROP DATABASE ${store.control.name} SYNC`);
    await store.close();
    await front.close?.();
  });
  store.add = (...calls) => store.writer.write({ calls, httpSpans: [] });
  return store;
}
