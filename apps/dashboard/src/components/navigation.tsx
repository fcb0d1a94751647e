'use client';

import Link from 'next/link';
import { usePathname, useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { linkTo } from '../lib/links.ts';

const PAGES = [
  { path: '/', label: 'Overview' },
  { path: '/matrix', label: 'Matrix' },
  { path: '/calls', label: 'Calls' },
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
