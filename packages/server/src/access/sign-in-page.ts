const REFUSALS = {
  wrong: 'That is not the access token.',
  throttled: 'That is not the access token. Too many wrong ones came from your address, so each try is slowed.',
};

/** Stands apart from the dashboard, so that nothing of Next.js is reachable before signing in. */
export function signInPage(refusal?: keyof typeof REFUSALS): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · Faultscope</title>
<style>
  :root { color-scheme: light dark; }
  * { box-sizing: border-box; margin: 0; font: inherit; }
  body { display: grid; place-items: center; min-height: 90vh; padding: 16px; font: 14px/1.5 Inter, system-ui, sans-serif;
    background: light-dark(#fafafa, #0a0a0b); color: light-dark(#18181b, #f0f0f2); }
  form { display: grid; gap: 10px; width: min(360px, 90vw); padding: 28px; border-radius: 10px;
    border: 1px solid light-dark(#e8e8eb, #26262b); background: light-dark(#fff, #131316); }
  h1 { margin-bottom: 6px; font-size: 20px; font-weight: 600; letter-spacing: -0.02em; }
  input, button { height: 36px; padding: 0 12px; border: 1px solid light-dark(#d0d0d6, #3b3b43); border-radius: 7px; background: none; }
  button { border: 0; background: light-dark(#18181b, #f0f0f2); color: light-dark(#fff, #131316); font-weight: 500; cursor: pointer; }
  p { font-size: 13px; color: light-dark(#63636d, #9d9da8); }
  [role] { color: light-dark(#bd1f2d, #ff8a8f); }
</style>
<main>
  <form method="post">
    <h1>Sign in to Faultscope</h1>
    <label for="token">Access token</label>
    <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
    ${refusal ? `<p role="alert">${REFUSALS[refusal]}</p>` : ''}
    <button>Sign in</button>
    <p>It is the server's FAULTSCOPE_ACCESS_TOKEN.</p>
  </form>
</main>
</html>`;
}
