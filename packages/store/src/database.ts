import type { Connections } from './connections.ts';

const MAX_QUERY_SECONDS = 20;
const ADVICE = 'Choose a shorter time range or more filters.';
/** By the engine's error code. */
const LIMIT_MESSAGES: Record<string, string> = {
  159: `The query took more than ${MAX_QUERY_SECONDS} s. ${ADVICE}`,
  241: `The query needed too much memory. ${ADVICE}`,
};

export class QueryLimitError extends Error {
  override name = 'QueryLimitError';
}

export interface DatabaseOptions {
  connections: Connections;
  name: string;
  cluster?: string;
  /** Added to every query. They go in the SQL because the embedded engine keeps client settings for later queries. */
  querySettings?: Record<string, number>;
}

/** The embedded engine and a server look the same through it. */
export class Database {
  readonly name: string;
  readonly cluster: string | undefined;
  readonly #options: DatabaseOptions;
  readonly #settings: string;

  constructor(options: DatabaseOptions) {
    this.name = options.name;
    this.cluster = options.cluster;
    this.#options = options;
    const settings = {
      max_execution_time: MAX_QUERY_SECONDS,
      max_memory_usage: 2 ** 30,
      output_format_json_quote_64bit_integers: 0,
      prefer_column_name_to_alias: 1,
      ...options.querySettings,
    };
    this.#settings = Object.entries(settings)
      .map(([name, value]) => `${name} = ${value}`)
      .join(', ');
  }

  get onCluster(): string {
    return this.cluster ? `ON CLUSTER '${this.cluster}'` : '';
  }

  /** The embedded engine has no current database, so every name is qualified. */
  table(name: string): string {
    return `${this.name}.${name}`;
  }

  withSettings(querySettings: Record<string, number>): Database {
    return new Database({ ...this.#options, querySettings: { ...this.#options.querySettings, ...querySettings } });
  }

  /** Values go in as `sqlText` and `sqlTime`: in the embedded engine, all queries with parameters wait in one line. */
  query<Row>(sql: string): Promise<Row[]> {
    const askedAt = performance.now();
    return this.#options.connections.use(async (client) => {
      if (performance.now() - askedAt > MAX_QUERY_SECONDS * 1000)
        throw new QueryLimitError('Too many queries are waiting. Try again shortly.');
      try {
        const query = `${sql}\nSETTINGS ${this.#settings}`;
        return await (await client.query({ query, format: 'JSONEachRow' })).json<Row>();
      } catch (error) {
        const message = LIMIT_MESSAGES[String((error as { code?: string }).code)];
        throw message ? new QueryLimitError(message) : error;
      }
    });
  }

  async execute(sql: string): Promise<void> {
    await this.#options.connections.use((client) => client.command({ query: sql }));
  }

  async insert(table: string, columns: readonly string[], rows: readonly (readonly unknown[])[]): Promise<void> {
    if (rows.length === 0) return;
    // The engine's own deduplication is off: after a crash it has dropped a batch that was never stored.
    const settings = 'async_insert = 0, insert_deduplicate = 0, max_partitions_per_insert_block = 0';
    const data = rows.map((row) => JSON.stringify(row)).join('\n');
    await this.execute(
      `INSERT INTO ${this.table(table)} (${columns.join(', ')}) SETTINGS ${settings} FORMAT JSONCompactEachRow\n${data}`,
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
