import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach } from 'vitest';
import { openStore } from '../open-store.ts';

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

/** An open store that is empty at the start of each test. */
export function useStore() {
  const dataDir = useFolder();
  const store = {};
  beforeAll(async () => void Object.assign(store, await openStore({ dataDir })));
  beforeEach(() => emptyTables(store.control));
  afterAll(() => store.close());
  store.add = (...calls) => store.writer.write({ calls, httpSpans: [] });
  return store;
}
