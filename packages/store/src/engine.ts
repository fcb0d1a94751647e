import { type ClickHouseClient, ClickHouseLogLevel, createClient } from '@clickhouse/client';
import { Connections } from './connections.ts';
import { Database } from './database.ts';
import { startEmbeddedEngine } from './embedded.ts';
import type { Profile, ProfileSetting } from './settings.ts';
import { Deletions } from './write/deletions.ts';
import { OwnWrites } from './write/marks.ts';

export interface EngineOptions {
  /** For the embedded engine, which is used unless `url` is given. */
  dataDir: string;
  /** A ClickHouse server: `http://user:password@host:8123/database`. */
  url?: string;
  cluster?: string;
}

export interface Engine {
  /** `atOnce` is how many statements may run together in the embedded engine. A server gets more. */
  connect(atOnce?: number): Database;
  /** For migrations and backups, which can take hours. */
  maintenance: Database;
  /** Puts a failure to reach a server in the user's terms, without the URL's password. */
  explain(error: unknown): unknown;
  /** Waits for statements under way, as closing the embedded engine during one can crash the process. */
  close(): Promise<void>;
}

const DEFAULT_DATABASE = 'faultscope';
const REQUEST_TIMEOUT_MS = 30_000;
const MAINTENANCE_TIMEOUT_MS = 6 * 3_600_000;

function remoteClient(address: URL, timeoutMs: number): ClickHouseClient {
  return createClient({
    url: address.origin,
    username: decodeURIComponent(address.username) || 'default',
    password: decodeURIComponent(address.password),
    request_timeout: timeoutMs,
    log: { level: ClickHouseLogLevel.OFF },
  });
}

async function readProfile(client: ClickHouseClient): Promise<Profile> {
  try {
    const query = 'SELECT name, value, min, max, readonly FROM system.settings';
    const settings = await (await client.query({ query, format: 'JSONEachRow' })).json<ProfileSetting>();
    return new Map(settings.map((setting) => [setting.name, setting]));
  } finally {
    await client.close();
  }
}

/** `backupFolder` is where the embedded engine may read and write backups. */
export async function startEngine({ dataDir, url, cluster }: EngineOptions, backupFolder: string): Promise<Engine> {
  const address = url === undefined ? undefined : URL.parse(url);
  if (address === null || (address && !/^https?:$/.test(address.protocol)))
    throw new Error('The ClickHouse URL must look like http://user:password@host:8123/database');
  if (address && /%(?![0-9a-f]{2})/i.test(address.username + address.password))
    throw new Error('The user and password in the ClickHouse URL must be percent-encoded: write % as %25');
  if (cluster && !address) throw new Error('A cluster needs --clickhouse-url: the embedded engine does not replicate.');
  if (cluster && !/^[\w{}-]+$/.test(cluster)) throw new Error(`"${cluster}" is not a cluster name`);
  const name = address?.pathname.replaceAll('/', '') || DEFAULT_DATABASE;
  if (!/^[A-Za-z_]\w*$/.test(name))
    throw new Error(`The database name may hold only letters, digits and underscores: "${name}"`);

  function explain(error: unknown): unknown {
    const { code, message } = error as NodeJS.ErrnoException;
    return address && code
      ? new Error(`ClickHouse at ${address.origin} cannot be used: ${message || code}`, { cause: error })
      : error;
  }

  const clients = address
    ? { connect: (timeoutMs: number) => remoteClient(address, timeoutMs), close: () => {} }
    : await startEmbeddedEngine(dataDir, backupFolder);
  const profile = await readProfile(clients.connect(REQUEST_TIMEOUT_MS)).catch((error: unknown) => {
    clients.close();
    throw explain(error);
  });
  const opened: Connections[] = [];
  const ownWrites = address ? undefined : new OwnWrites();
  const deletions = new Deletions();
  function connect(count: number, timeoutMs: number): Database {
    const connections = new Connections(Array.from({ length: count }, () => clients.connect(timeoutMs)));
    opened.push(connections);
    return new Database({ connections, name, cluster, profile, ownWrites, deletions });
  }
  return {
    connect: (atOnce = 1) => connect(address ? atOnce * 4 : atOnce, REQUEST_TIMEOUT_MS),
    maintenance: connect(1, MAINTENANCE_TIMEOUT_MS),
    explain,
    async close() {
      await Promise.all(opened.map((connections) => connections.close()));
      clients.close();
    },
  };
}
