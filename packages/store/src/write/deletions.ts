/**
 * The deletions that this process has ordered. ClickHouse carries them out in the background, and can leave their rows
 * out of a query meanwhile. But a query that asks for that reads no rollup, for minutes after any change to stored rows
 * is done and again after each start. So queries ask only while such rows are really there.
 */
export class Deletions {
  /** Each is a query that finds something until its deletion is done. */
  readonly #probes = new Set<string>();

  note(table: string, where: string): void {
    this.#probes.add(`SELECT 1 FROM ${table} WHERE ${where} LIMIT 1`);
  }

  async arePending(query: (sql: string) => Promise<unknown[]>): Promise<boolean> {
    for (const probe of this.#probes) {
      if ((await query(probe)).length > 0) return true;
      this.#probes.delete(probe);
    }
    return false;
  }
}
