import type { Connections } from './connections.ts';
import {
  ALTER_SETTINGS,
  INSERT_SETTINGS,
  MAX_QUERY_SECONDS,
  type Profile,
  QUERY_SETTINGS,
  READ_LATEST,
  type Settings,
  settingsClause,
  WITHOUT_DELETED,
  withinProfile,
} from './settings.ts';
import type { Deletions } from './write/deletions.ts';
import {
  limitedTo,
  type Marks,
  type OwnWrites,
  type Subject,
  sharedMarksSql,
  type Topic,
  toSharedMarks,
} from './write/marks.ts';

const ADVICE = 'Choose a shorter time range or more filters.';
const [TIMEOUT_EXCEEDED, MEMORY_LIMIT_EXCEEDED] = [159, 241];

/** ClickHouse's number for an error. The embedded engine and a server both give it as text. */
export const errorCode = (error: unknown): number => Number((error as { code?: string }).code);

export class QueryLimitError extends Error {
  override name = 'QueryLimitError';
}

export interface DatabaseOptions {
  connections: Connections;
  name: string;
  cluster?: string;
  /** Added to every query. They go in the SQL because the embedded engine keeps client settings for later queries. */
  querySettings?: Settings;
  profile?: Profile;
  /** Absent where other servers may write too. */
  ownWrites?: OwnWrites;
  deletions: Deletions;
}

/** The embedded engine and a server look the same through it. */
export class Database {
  readonly name: string;
  readonly cluster: string | undefined;
  readonly #options: DatabaseOptions;
  readonly #settings: Settings;

  constructor(options: DatabaseOptions) {
    this.name = options.name;
    this.cluster = options.cluster;
    this.#options = options;
    // In a cluster's replicated tables it works only with quorum inserts, and would make every read depend on Keeper.
    const consistency = options.cluster ? {} : READ_LATEST;
    this.#settings = withinProfile({ ...QUERY_SETTINGS, ...consistency, ...options.querySettings }, options.profile);
  }

  get onCluster(): string {
    return this.cluster ? `ON CLUSTER '${this.cluster}'` : '';
  }

  /** The embedded engine has no current database, so every name is qualified. */
  table(name: string): string {
    return `${this.name}.${name}`;
  }

  withSettings(querySettings: Settings): Database {
    return new Database({ ...this.#options, querySettings: { ...this.#options.querySettings, ...querySettings } });
  }

  /** Values go in as `sqlText` and `sqlTime`: in the embedded engine, all queries with parameters wait in one line. */
  query<Row>(sql: string): Promise<Row[]> {
    const askedAt = performance.now();
    return this.#options.connections.use(async (client) => {
      if (performance.now() - askedAt > MAX_QUERY_SECONDS * 1000)
        throw new QueryLimitError('Too many queries are waiting. Try again shortly.');
      const ask = async (text: string, more?: Settings): Promise<Row[]> => {
        const query = `${text}\n${settingsClause({ ...this.#settings, ...more })}`;
        return (await client.query({ query, format: 'JSONEachRow' })).json<Row>();
      };
      const { deletions, profile } = this.#options;
      try {
        const isDeleting = await deletions.arePending((probe) => ask(probe, { optimize_use_projections: 0 }));
        return await ask(sql, isDeleting ? withinProfile(WITHOUT_DELETED, profile) : undefined);
      } catch (error) {
        if (errorCode(error) === TIMEOUT_EXCEEDED)
          throw new QueryLimitError(`The query took more than ${this.#settings.max_execution_time} s. ${ADVICE}`);
        if (errorCode(error) === MEMORY_LIMIT_EXCEEDED)
          throw new QueryLimitError(`The query needed too much memory. ${ADVICE}`);
        throw error;
      }
    });
  }

  /** Ask before creating it: ClickHouse wants the CREATE DATABASE grant even when there is nothing to create. */
  async exists(): Promise<boolean> {
    return (await this.query(`SELECT 1 FROM system.databases WHERE name = '${this.name}'`)).length > 0;
  }

  /** It takes no query in the embedded engine, and one on a server. */
  async marks(...subjects: [Subject, ...Subject[]]): Promise<Marks> {
    const own = this.#options.ownWrites?.marks();
    return limitedTo(subjects, own ?? toSharedMarks(await this.query(sharedMarksSql(this.name, subjects))));
  }

  /** `topics` say what it changes, if that is known. */
  async execute(sql: string, topics?: Iterable<Topic>): Promise<void> {
    try {
      await this.#options.connections.use((client) => client.command({ query: sql }));
    } finally {
      // A statement can fail and still have been carried out.
      this.#options.ownWrites?.note(topics);
    }
  }

  /** Runs an ALTER of a table's definition, and waits until every replica has it. */
  alter(sql: string, settings: Settings = {}): Promise<void> {
    return this.execute(`${sql}\n${settingsClause({ ...ALTER_SETTINGS, ...settings })}`);
  }

  /** Orders a deletion, and does not wait for it. This process's queries leave the rows out at once. */
  delete(table: string, partition: string, where: string): Promise<void> {
    this.#options.deletions.note(this.table(table), where);
    return this.execute(
      `ALTER TABLE ${this.table(table)} DELETE IN PARTITION '${partition}' WHERE ${where} SETTINGS mutations_sync = 0`,
    );
  }

  async insert(
    table: string,
    columns: readonly string[],
    rows: readonly (readonly unknown[])[],
    topics?: Iterable<Topic>,
  ): Promise<void> {
    if (rows.length === 0) return;
    const settings = settingsClause(withinProfile(INSERT_SETTINGS, this.#options.profile));
    const data = rows.map((row) => JSON.stringify(row)).join('\n');
    await this.execute(
      `INSERT INTO ${this.table(table)} (${columns.join(', ')}) ${settings} FORMAT JSONCompactEachRow\n${data}`,
      topics,
    );
  }
}

/** A time in SQL, from epoch milliseconds: `Date` parameters lose their milliseconds and follow the host's zone. */
export function sqlTime(epochMs: number): string {
  return `fromUnixTimestamp64Milli(toInt64(${Math.trunc(epochMs)}), 'UTC')`;
}

/** A list of ids in SQL. */
export function sqlHexList(ids: Iterable<string>): string {
  const quoted = [...ids].map((id) => {
    if (!/^[0-9a-f]+$/.test(id)) throw new TypeError('An id is not hexadecimal');
    return `'${id}'`;
  });
  return `(${quoted.join(',')})`;
}

/** Any text in SQL. As hex it can only ever be a value. */
export function sqlText(text: string): string {
  return `unhex('${Buffer.from(text).toString('hex')}')`;
}
