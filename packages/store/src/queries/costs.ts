import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup } from './sql/rollup.ts';

/** Attempts on one model that are of one size, as far as any price list tells sizes apart. */
export interface Usage {
  provider: string;
  model: string;
  /** The model that the provider says it served, or empty. */
  attempt_response_model: string;
  attempts: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  cache_write_1h_tokens: number;
}

/** US dollars, or null for a model whose price is not known. */
export type Pricer = (usage: Usage) => number | null;

export type Priced<Keys> = Keys & Usage & { cost: number | null };

const TOKENS = ['input', 'output', 'cache_read', 'cache_write', 'cache_write_1h'] as const;

/**
 * What attempts cost, divided by `keys`. Within a size tier a price is in proportion to the tokens, so this equals
 * pricing each attempt by itself. `keys` maps each name to its SQL, which may use `columns`.
 */
export async function queryCosts<Keys>(
  db: Database,
  filters: Filters,
  price: Pricer,
  { columns, keys }: { columns: readonly string[]; keys?: Record<string, string> },
): Promise<Priced<Keys>[]> {
  const own = ['provider', 'model', 'attempt_response_model', 'size_tier'];
  const from = rollup(db, filters, {
    grain: 'attempts',
    keys: [...columns, ...own],
    measures: ['n', ...TOKENS],
    where: 'size_tier > 0',
  });
  const named = Object.entries(keys ?? Object.fromEntries(columns.map((name) => [name, name])));
  const groups = [...named.map(([name]) => name), ...own].join(', ');
  const rows = await db.query<Keys & Usage>(
    `SELECT ${[...named.map(([name, sql]) => (name === sql ? name : `${sql} AS ${name}`)), ...own].join(', ')}, sum(n) AS attempts,
       ${TOKENS.map((name) => `sum(${name}) AS ${name}_tokens`).join(', ')}
     FROM ${from} GROUP BY ${groups} ORDER BY ${groups}`,
  );
  return rows.map((row) => ({ ...row, cost: price(row) }));
}

/** Null if any part has no price, as a part of a sum would pass for all of it. */
export function totalCost(rows: readonly { cost: number | null }[]): number | null {
  return rows.reduce<number | null>((total, { cost }) => (total === null || cost === null ? null : total + cost), 0);
}
