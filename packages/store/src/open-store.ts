import { type ClickHouseClient, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import { Database } from './database.ts';
import { type EmbeddedEngine, startEmbeddedEngine } from './embedded.ts';
import { migrate } from './migrations/migrate.ts';
import { applyRetention } from './migrations/retention.ts';
import { SpanWriter } from './write/span-writer.ts';

export interface StoreOptions {
  /** For the embedded engine, which is used unless `url` is given. */
  dataDir: string;
  /** A ClickHouse server: `http://user:password@host:8123/database`. */
  url?: string;
  cluster?: string;
  retentionDays?: number;
}

export interface Store {
  /** For pages and the API. */
  reader: Database;
  /** For alerts and health checks, which must not wait behind a page. */
  control: Database;
  writer: SpanWriter;
  retentionDays: number;
  close(): Promise<void>;
}

const DEFAULT_DATABASE = 'faultscope';

function identifier(value: string, what: string): string {
  if (!/^[A-Za-z_]\w*$/.test(value))
    throw new Error(`The ${what} name may hold only letters, digits and underscores: "${value}"`);
  return value;
}

function remoteEngine(address: URL): EmbeddedEngine {
  const connect = (): ClickHouseClient =>
    createClient({
      url: address.origin,
      username: decodeURIComponent(address.username) || 'default',
      password: decodeURIComponent(address.password),
      log: { level: ClickHouseLogLevel.OFF },
    });
  return { connect, close: () => {} };
}

/** Connects, and brings the schema up to date. */
export async function openStore({ dataDir, url, cluster, retentionDays }: StoreOptions): Promise<Store> {
  const address = url === undefined ? undefined : URL.parse(url);
  if (address === null || (address && !/^https?:$/.test(address.protocol)))
    throw new Error('The ClickHouse URL must look like http://user:password@host:8123/database');
  if (cluster && !address) throw new Error('A cluster needs --clickhouse-url: the embedded engine does not replicate.');
  const name = identifier(address?.pathname.replaceAll('/', '') || DEFAULT_DATABASE, 'database');
  if (cluster && !/^[\w{}-]+$/.test(cluster)) throw new Error(`"${cluster}" is not a cluster name`);
  const engine = address ? remoteEngine(address) : await startEmbeddedEngine(dataDir);

  const connect = (): Database => new Database({ client: engine.connect(), name, cluster });
  const [reader, control, writing] = [connect(), connect(), connect()];
  const writer = new SpanWriter(writing);
  const close = async (): Promise<void> => {
    // Closing the embedded engine during a statement can crash the process.
    await writer.drain();
    await Promise.all([reader, control, writing].map((database) => database.close()));
    engine.close();
  };
  try {
    await migrate(control);
    return { reader, control, writer, retentionDays: await applyRetention(control, retentionDays), close };
  } catch (error) {
    await close();
    const { code, message } = error as NodeJS.ErrnoException;
    throw address && code
      ? new Error(`ClickHouse at ${address.origin} cannot be used: ${message || code}`, { cause: error })
      : error;
  }
}
