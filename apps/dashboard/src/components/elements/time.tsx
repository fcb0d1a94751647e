'use client';

import { type ReactNode, useSyncExternalStore } from 'react';
import { formatTime } from '../../lib/format-time.ts';

const never = (): (() => void) => () => {};

/** False on the server and during hydration, where the viewer's zone is not known. */
export function useInBrowser(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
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
