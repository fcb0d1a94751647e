import type { Database } from '../../database.ts';

/** Epoch milliseconds, or undefined when no call has ever been stored. */
export async function queryLastCallTime(db: Database): Promise<number | undefined> {
  const [row] = await db.query<{ time: number }>(
    `SELECT toUnixTimestamp64Milli(max(ts)) AS time FROM ${db.table('attempts')}`,
  );
  return row?.time || undefined;
}
