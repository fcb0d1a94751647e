import type { ClickHouseClient } from '@clickhouse/client';

/** Gives each client one statement at a time. An embedded one takes one of Node's four pool threads, even while it waits. */
export class Connections {
  readonly #clients: readonly ClickHouseClient[];
  readonly #idle: ClickHouseClient[];
  readonly #waiting: ((client: ClickHouseClient) => void)[] = [];

  constructor(clients: readonly ClickHouseClient[]) {
    this.#clients = clients;
    this.#idle = [...clients];
  }

  async use<T>(run: (client: ClickHouseClient) => Promise<T>): Promise<T> {
    const client = this.#idle.pop() ?? (await this.#nextFree());
    try {
      return await run(client);
    } finally {
      const next = this.#waiting.shift();
      if (next) next(client);
      else this.#idle.push(client);
    }
  }

  /** Waits for the statements that have been asked for. */
  async close(): Promise<void> {
    await Promise.all(this.#clients.map(async () => (this.#idle.pop() ?? (await this.#nextFree())).close()));
  }

  #nextFree(): Promise<ClickHouseClient> {
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
