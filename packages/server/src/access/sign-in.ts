import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { deleteCookie, setCookie } from 'hono/cookie';
import { isSameSecret, SESSION_SECONDS, sessionUntil } from './access.ts';
import { signInPage } from './sign-in-page.ts';

export const SESSION_COOKIE = 'faultscope_session';
const MAX_FORM_BYTES = 8192;

/** Only ever a path on this server. */
function destination(c: Context): string {
  const url = URL.parse(c.req.query('next') ?? '/', 'http://here');
  url?.searchParams.delete('_rsc');
  return url?.origin === 'http://here' ? url.pathname.replace(/^\/+/, '/') + url.search : '/';
}

export function signInRoutes(token: string): Hono {
  const limit = bodyLimit({ maxSize: MAX_FORM_BYTES, onError: (c) => c.html(signInPage(true), 413) });
  return new Hono()
    .get('/sign-in', (c) => c.html(signInPage(false)))
    .post('/sign-in', limit, async (c) => {
      if (!isSameSecret(new URLSearchParams(await c.req.text()).get('token')?.trim(), token))
        return c.html(signInPage(true), 401);
      setCookie(c, SESSION_COOKIE, sessionUntil(Date.now() + SESSION_SECONDS * 1000, token), {
        httpOnly: true,
        // Not Strict: the link in an alert is followed from another site.
        sameSite: 'Lax',
        secure: c.req.header('origin')?.startsWith('https:'),
        maxAge: SESSION_SECONDS,
      });
      return c.redirect(destination(c), 303);
    })
    .post('/sign-out', (c) => {
      deleteCookie(c, SESSION_COOKIE);
      return c.redirect('/sign-in', 303);
    });
}
