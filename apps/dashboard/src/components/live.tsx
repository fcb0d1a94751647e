'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState, useTransition } from 'react';

/** True while new data would move something out from under the reader. */
function readerIsBusy(): boolean {
  return (
    document.hidden ||
    !(getSelection()?.isCollapsed ?? true) ||
    document.querySelector('.chart:active, .holds-still tbody:hover, .holds-still tbody :focus-visible') !== null
  );
}

async function serverIsUp(): Promise<boolean> {
  return fetch('/healthz').then(
    (response) => response.ok,
    () => false,
  );
}

/** Refreshes the page's data in place: scroll position, focus and open controls are kept. */
export function Live({ everyMs = 3000 }: { everyMs?: number }): ReactNode {
  const router = useRouter();
  const [paused, setPaused] = useState(false);
  const [reachable, setReachable] = useState(true);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (paused || refreshing) return;
    const timer = setInterval(async () => {
      if (readerIsBusy()) return;
      // A refresh that fails would replace the page with the browser's error page.
      const up = await serverIsUp();
      setReachable(up);
      if (up) startRefresh(() => router.refresh());
    }, everyMs);
    return () => clearInterval(timer);
  }, [paused, refreshing, everyMs, router]);

  const state = paused ? 'Paused' : reachable ? 'Live' : 'Offline';
  return (
    <button
      type="button"
      className={`live ${state.toLowerCase()}`}
      onClick={() => setPaused(!paused)}
      title={paused ? 'Resume updates' : 'Pause updates'}
    >
      {state}
    </button>
  );
}
