import type { MiddlewareHandler } from 'hono';

/** Next.js answers 500 to a path that it cannot decode. */
export const urlGuard: MiddlewareHandler = async (c, next) => {
  try {
    decodeURIComponent(c.req.url.split('?', 1)[0] ?? '');
  } catch {
    return c.json({ error: 'The address is malformed: a % in its path does not start an escape of UTF-8' }, 400);
  }
  return next();
};
