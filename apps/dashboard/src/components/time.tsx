'use client';

import { type ReactNode, useSyncExternalStore } from 'react';

const never = (): (() => void) => () => {};

/** False on the server and during hydration, where the viewer's zone is not known. */
export function useInBrowser(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}

export function formatTime(
  time: number,
  parts: { date?: boolean; clock?: boolean; seconds?: boolean; zone?: boolean },
): string {
  return new Intl.DateTimeFormat('en-US', {
    ...(parts.date && { month: 'short', day: 'numeric' }),
    ...(parts.clock !== false && { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' }),
    ...(parts.seconds && { second: '2-digit' }),
    ...(parts.zone && { timeZoneName: 'short' }),
  }).format(time);
}

/** A moment in the viewer's zone. */
export function Time({ at, zone }: { at: string | number; zone?: boolean }): ReactNode {
  const iso = new Date(at).toISOString();
  const time = Date.parse(iso);
  return (
    <time dateTime={iso} title={iso}>
      {useInBrowser()
        ? formatTime(time, { date: true, seconds: true, zone })
        : `${iso.slice(5, 19).replace('T', ' ')}Z`}
    </time>
  );
}
