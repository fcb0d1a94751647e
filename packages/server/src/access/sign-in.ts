import type { HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { SESSION_SECONDS, type Sessions } from './sessions.ts';
import { signInPage } from './sign-in-page.ts';
import { RETRY_AFTER, type TokenCheck } from './token-check.ts';

export const SESSION_COOKIE = 'faultscope_session';
const MAX_FORM_BYTES = 8192;

/** Only ever a path on this server. */
function destination(c: Context): string {
  const url = URL.parse(c.req.query('next') ?? '/', 'http://here');
  url?.searchParams.delete('_rsc');
  return url?.origin === 'http://here' ? url.pathname.replace(/^\/+/, '/') + url.search : '/';
}

export function signInRoutes(check: TokenCheck, sessions: Sessions): Hono<{ Bindings: HttpBindings }> {
  const limit = bodyLimit({ maxSize: MAX_FORM_BYTES, onError: (c) => c.html(signInPage('wrong'), 413) });
  return new Hono<{ Bindings: HttpBindings }>()
    .get('/sign-in', (c) => c.html(signInPage()))
    .post('/sign-in', limit, async (c) => {
      const given = new URLSearchParams(await c.req.text()).get('token')?.trim();
      const verdict = await check.verify(given, c.env.incoming.socket.remoteAddress);
      if (verdict === 'wrong') return c.html(signInPage(verdict), 401);
      if (verdict === 'throttled') return c.html(signInPage(verdict), 429, RETRY_AFTER);
      setCookie(c, SESSION_COOKIE, sessions.start(), {
        httpOnly: true,
        // Not Strict: the link in an alert is followed from another site.
        sameSite: 'Lax',
        secure: c.req.header('origin')?.startsWith('https:'),
        maxAge: SESSION_SECONDS,
      });
      return c.redirect(destination(c), 303);
    })
    .post('/sign-out', async (c) => {
      await sessions.end(getCookie(c, SESSION_COOKIE));
      deleteCookie(c, SESSION_COOKIE);
      return c.redirect('/sign-in', 303);
    });
}
