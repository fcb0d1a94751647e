import {
  type Filters,
  parseCallListOptions,
  parseFilters,
  parseMatrixOptions,
  queryCallDetail,
  queryCalls,
  queryMatrix,
  querySummary,
} from '@faultscope/store';
import { type Context, Hono } from 'hono';
import type { Services } from '../services.ts';

const paramsOf = (c: Context): URLSearchParams => new URL(c.req.url).searchParams;
const filtersOf = (c: Context): Filters => parseFilters(paramsOf(c), Date.now());

/** The routes under `/api/v1`. */
export function apiRoutes({ store: { reader } }: Services): Hono {
  return new Hono()
    .get('/summary', async (c) => c.json(await querySummary(reader, filtersOf(c))))
    .get('/matrix', async (c) => c.json(await queryMatrix(reader, filtersOf(c), parseMatrixOptions(paramsOf(c)))))
    .get('/calls', async (c) => c.json(await queryCalls(reader, filtersOf(c), parseCallListOptions(paramsOf(c)))))
    .get('/calls/:trace/:span', async (c) => {
      const detail = await queryCallDetail(reader, c.req.param('trace'), c.req.param('span'));
      if (!detail) return c.json({ error: 'No such call' }, 404);
      const httpSpans = detail.httpSpans.map(({ endMs, ...span }) => ({
        ...span,
        time: new Date(endMs).toISOString(),
      }));
      return c.json({ call: detail.call, other_calls: detail.otherCalls, http_spans: httpSpans });
    });
}
