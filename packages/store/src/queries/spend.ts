import type { Database } from '../database.ts';
import type { Filters } from '../filters.ts';
import { rollup, TOKEN_SUMS } from './rollup.ts';

export interface Usage {
  /** How many attempts the tokens are spread over: prices have tiers by the size of one request. */
  attempts: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
}

/** US dollars, or null for a model whose price is not known. */
export type Pricer = (provider: string, model: string, usage: Usage) => number | null;

export interface SpendLine {
  operation: string;
  provider: string;
  model: string;
  tokens: number;
  cost: number | null;
  /** The part that went on attempts that failed. */
  wasted_tokens: number;
  wasted_cost: number | null;
}

/** The dearest first. */
export async function querySpend(db: Database, filters: Filters, price: Pricer): Promise<SpendLine[]> {
  const from = rollup(db, filters, {
    grain: 'attempts',
    keys: ['operation', 'provider', 'model', 'category'],
    measures: ['n', 'input', 'output', 'cache_read', 'cache_write'],
  });
  const rows = await db.query<Usage & { operation: string; provider: string; model: string; wasted: number }>(
    `SELECT operation, provider, model, toUInt8(category != 'none') AS wasted, sum(n) AS attempts, ${TOKEN_SUMS}
     FROM ${from} GROUP BY operation, provider, model, wasted HAVING input_tokens + output_tokens > 0 ORDER BY operation, provider, model, wasted`,
  );
  const lines = new Map<string, SpendLine>();
  for (const { operation, provider, model, wasted, ...usage } of rows) {
    const key = JSON.stringify([operation, provider, model]);
    const line = lines.get(key) ?? { operation, provider, model, tokens: 0, cost: 0, wasted_tokens: 0, wasted_cost: 0 };
    const cost = price(provider, model, usage);
    const tokens = usage.input_tokens + usage.output_tokens;
    line.tokens += tokens;
    line.cost = cost === null ? null : (line.cost ?? 0) + cost;
    if (wasted) Object.assign(line, { wasted_tokens: tokens, wasted_cost: cost });
    lines.set(key, line);
  }
  return [...lines.values()].sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0) || b.tokens - a.tokens);
}
