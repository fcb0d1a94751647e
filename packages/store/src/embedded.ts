import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { type ClickHouseClient, createClient } from '@clickhouse/client';

export interface EmbeddedEngine {
  connect(): ClickHouseClient;
  close(): void;
}

// Left alone, the engine takes 90% of the machine's memory and sizes its caches to match.
const engineConfig = (backupFolder: string): string => `<clickhouse>
  <backups><allowed_path><![CDATA[${backupFolder}]]></allowed_path></backups>
  <max_server_memory_usage>4294967296</max_server_memory_usage>
  <mark_cache_size>67108864</mark_cache_size>
  <index_mark_cache_size>16777216</index_mark_cache_size>
  <uncompressed_cache_size>0</uncompressed_cache_size>
</clickhouse>
`;

function explain(error: unknown, directory: string): Error {
  const { code, message } = error as NodeJS.ErrnoException;
  const advice =
    code && /^E[A-Z]+$/.test(code)
      ? `The data folder ${directory} cannot be written (${code}). Fix its permissions, or choose another with --data-dir.`
      : `The data folder ${directory} could not be opened. If another Faultscope server is using it, stop that one or choose another folder with --data-dir. (${message})`;
  return new Error(advice, { cause: error });
}

async function loadEngine(): Promise<[typeof import('chdb'), typeof import('chdb/connection')]> {
  try {
    return [await import('chdb'), await import('chdb/connection')];
  } catch (error) {
    throw new Error(
      `Embedded ClickHouse is not installed for ${process.platform}-${process.arch}. It runs on macOS and on Linux with glibc; elsewhere use --clickhouse-url.`,
      { cause: error },
    );
  }
}

/** The engine allows one directory per process, and one process per directory. */
export async function startEmbeddedEngine(dataDir: string, backupFolder: string): Promise<EmbeddedEngine> {
  const [{ Session }, { createChdbConnection }] = await loadEngine();
  const directory = resolve(dataDir);
  const path = join(directory, 'clickhouse');
  const configFile = join(directory, 'engine.xml');
  try {
    mkdirSync(path, { recursive: true });
    writeFileSync(configFile, engineConfig(backupFolder));
    // Server settings are read only by the first session to open.
    const first = new Session(path, { connectionArgs: [`--config-file=${configFile}`] });
    return {
      connect: () => createClient({ connection: createChdbConnection({ path }) as never }),
      close: () => first.close(),
    };
  } catch (error) {
    throw explain(error, directory);
  }
}
