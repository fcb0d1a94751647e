'use client';

import Link from 'next/link';
import { usePathname, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { linkTo } from '../../lib/links.ts';

const PAGES = [
  { path: '/', label: 'Overview' },
  { path: '/matrix', label: 'Matrix' },
  { path: '/drift', label: 'Drift' },
  { path: '/capacity', label: 'Capacity' },
  { path: '/runs', label: 'Runs' },
  { path: '/calls', label: 'Calls' },
  { path: '/incidents', label: 'Incidents' },
  { path: '/alerts', label: 'Alerts' },
];

export function Navigation(): ReactNode {
  const pathname = usePathname();
  const params = useSearchParams();
  return (
    <nav aria-label="Pages">
      {PAGES.map(({ path, label }) => (
        <Link
          key={path}
          href={linkTo(path, params)}
          prefetch={false}
          aria-current={`/${pathname.split('/')[1]}` === path ? 'page' : undefined}
        >
          {label}
        </Link>
      ))}
    </nav>
  );
}
