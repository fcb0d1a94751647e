'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useEffect, useState, useSyncExternalStore, useTransition } from 'react';

/** What a refresh could move from under the pointer, or remove while it has the keyboard's focus. */
const IN_USE = '.chart:active, .holds-still tbody:hover, :is(tbody, .waterfall, .chart) :focus-visible';
const READER_EVENTS = [
  'visibilitychange',
  'selectionchange',
  'pointerover',
  'pointerout',
  'pointerdown',
  'pointerup',
  'focusin',
  'focusout',
];

/** True while new data would move something out from under the reader. */
function readerIsBusy(): boolean {
  return document.hidden || !(getSelection()?.isCollapsed ?? true) || document.querySelector(IN_USE) !== null;
}

function watchReader(onChange: () => void): () => void {
  // By the next frame, :hover and :active are up to date.
  const check = (): number => requestAnimationFrame(onChange);
  const watching = new AbortController();
  for (const name of READER_EVENTS) document.addEventListener(name, check, { signal: watching.signal });
  return () => watching.abort();
}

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
  const held = useSyncExternalStore(watchReader, readerIsBusy, () => false);
  const [refreshing, startRefresh] = useTransition();

  useEffect(() => {
    if (paused || refreshing) return;
    const timer = setInterval(async () => {
      if (readerIsBusy()) return;
      // A refresh that fails would replace the page with the browser's error page.
      const up = await serverIsUp();
      setReachable(up);
      if (up && !readerIsBusy()) startRefresh(() => router.refresh());
    }, everyMs);
    return () => clearInterval(timer);
  }, [paused, refreshing, everyMs, router]);

  const state = paused || held ? 'Paused' : reachable ? 'Live' : 'Offline';
  return (
    <button
      type="button"
      className={`live ${state.toLowerCase()}`}
      onClick={() => setPaused(!paused)}
      title={
        paused
          ? 'Resume updates'
          : held
            ? 'Updates wait while you are in a list or have text selected'
            : 'Pause updates'
      }
    >
      {state}
    </button>
  );
}
