'use client';

import { usePathname, useRouter, useSearchParams } from 'next/navigation';
import { useOptimistic, useTransition } from 'react';
import { type Changes, withChanges } from '../../lib/links.ts';

/** The URL's parameters. A change shows in the controls at once, while its data loads. */
export function useUrlState(): { params: URLSearchParams; change: (changes: Changes) => void; loading: boolean } {
  const router = useRouter();
  const pathname = usePathname();
  const [query, setQuery] = useOptimistic(useSearchParams().toString());
  const [loading, startLoading] = useTransition();
  const params = new URLSearchParams(query);
  const change = (changes: Changes): void =>
    startLoading(() => {
      const href = withChanges(pathname, params, changes);
      setQuery(href.split('?')[1] ?? '');
      router.push(href, { scroll: false });
    });
  return { params, change, loading };
}
