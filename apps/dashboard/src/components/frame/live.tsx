'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState, useSyncExternalStore, useTransition } from 'react';
import { type Activity, readerActivity, watchReader } from './reader.ts';

const PAUSED: Record<Activity, string> = {
  away: 'Paused while you are away',
  select: 'Paused while you select',
  read: 'Paused while you read',
};

/** A server that cannot store new spans still shows pages, with a banner that says why. */
async function serverIsUp(): Promise<boolean> {
  return fetch('/healthz')
    .then(async (response) => response.ok || (await response.json()).status === 'cannot_store')
    .catch(() => false);
}

/** Refreshes the page's data in place: scroll position, focus and open controls are kept. */
export function Live({ everyMs = 3000 }: { everyMs?: number }): ReactNode {
  const router = useRouter();
  const [paused, setPaused] = useState(false);
  const [reachable, setReachable] = useState(true);
  const held = useSyncExternalStore(watchReader, readerActivity, () => undefined);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (paused || refreshing) return;
    const timer = setInterval(async () => {
      // A refresh would drop the answer that a slow card is waiting for, and ask again.
      if (readerActivity() || document.querySelector('.pending')) return;
      // A refresh that fails would replace the page with the browser's error page.
      const up = await serverIsUp();
      setReachable(up);
      if (up && !readerActivity()) startRefresh(() => router.refresh());
    }, everyMs);
    return () => clearInterval(timer);
  }, [paused, refreshing, everyMs, router]);

  const state = paused || held ? 'paused' : reachable ? '' : 'offline';
  return (
    <div className="live-slot">
      <button
        type="button"
        className={`live ${state}`}
        onClick={() => setPaused(!paused)}
        title={paused ? 'Resume updates' : 'Pause updates'}
      >
        {paused ? 'Paused by you' : held ? PAUSED[held] : reachable ? 'Live' : 'Offline'}
      </button>
    </div>
  );
}
