import { globSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

/** The engine prints why it cannot start, but throws the same error for every cause. So look for the likely one. */
function damagedMetadata(path: string): string[] {
  return globSync(['metadata/*.sql', 'store/*/*/*.sql'], { cwd: path })
    .map((file) => join(path, file))
    .filter((file) => !/^ATTACH .*\bENGINE = .*\n$/s.test(readFileSync(file, 'utf8')));
}

function explain(error: unknown, directory: string, path: string): string {
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'ENOSPC') return `The disk of the data folder ${directory} is full. Free some space on it.`;
  if (code && /^E[A-Z]+$/.test(code))
    return `The data folder ${directory} cannot be written (${code}). Fix its permissions, or choose another with --data-dir.`;
  const restore = `restore a backup into a new folder: faultscope restore BACKUP.tar --data-dir NEW_FOLDER. A running server's backups are in ${join(directory, 'backups')}.`;
  const damaged = damagedMetadata(path);
  return damaged.length > 0
    ? `The data folder is damaged: the metadata in ${damaged.join(' and ')} is empty or cut short. Put back a copy of the file, or ${restore}`
    : `The data folder ${directory} could not be opened (${message}). If another Faultscope server is using it, stop that one or choose another folder with --data-dir. If ClickHouse names a damaged file above, ${restore}`;
}

/**
 * The engine takes over these signals to write a crash report, and then waits for ever. So a process that runs out of
 * memory would stay without serving. Removing a signal's last listener gives it back its default, which ends the process.
 */
function dieOnFatalSignals(): void {
  const listener = (): void => {};
  for (const signal of ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP', 'SIGSYS'])
    process.on(signal, listener).off(signal, listener);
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
    dieOnFatalSignals();
    return {
      connect: () => createClient({ connection: createChdbConnection({ path }) as never }),
      close: () => first.close(),
    };
  } catch (error) {
    throw new Error(explain(error, directory, path), { cause: error });
  }
}
