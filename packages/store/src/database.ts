import type { ClickHouseClient } from '@clickhouse/client';

export type Params = Record<string, string | number | string[]>;

export const MAX_QUERY_SECONDS = 20;
const TIMEOUT_EXCEEDED = '159';

export class QueryTimeoutError extends Error {
  override name = 'QueryTimeoutError';
}

export interface DatabaseOptions {
  client: ClickHouseClient;
  name: string;
  cluster?: string;
  /** Added to every query. They go in the SQL because the embedded engine keeps client settings for later queries. */
  querySettings?: Record<string, number>;
}

/** One connection to the database. The embedded engine and a server look the same through it. */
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

  /** In the embedded engine, queries with parameters wait in one line. Ingest and alerts use none, so a slow page cannot hold them up. */
  async query<Row>(sql: string, params?: Params): Promise<Row[]> {
    try {
      const result = await this.#options.client.query({
        query: `${sql}\nSETTINGS ${this.#settings}`,
        query_params: params,
        format: 'JSONEachRow',
      });
      return await result.json<Row>();
    } catch (error) {
      if ((error as { code?: string }).code !== TIMEOUT_EXCEEDED) throw error;
      throw new QueryTimeoutError(
        `The query took more than ${MAX_QUERY_SECONDS} s. Choose a shorter time range or more filters.`,
      );
    }
  }

  async execute(sql: string): Promise<void> {
    await this.#options.client.command({ query: sql });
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

  close(): Promise<void> {
    return this.#options.client.close();
  }
}

/** A time in SQL, from epoch milliseconds: `Date` parameters lose their milliseconds and follow the host's zone. */
export function sqlTime(epochMs: number): string {
  return `fromUnixTimestamp64Milli(toInt64(${Math.trunc(epochMs)}), 'UTC')`;
}

/** A list of ids in SQL, for queries that must do without parameters. */
export function sqlHexList(ids: Iterable<string>): string {
  const quoted = [...ids].map((id) => {
    if (!/^[0-9a-f]+$/.test(id)) throw new TypeError('An id is not hexadecimal');
    return `'${id}'`;
  });
  return `(${quoted.join(',')})`;
}

/** Any text in SQL, for queries that must do without parameters. As hex it can only ever be a value. */
export function sqlText(text: string): string {
  return `unhex('${Buffer.from(text).toString('hex')}')`;
}
