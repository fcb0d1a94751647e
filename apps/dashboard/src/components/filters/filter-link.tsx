'use client';

import Link from 'next/link';
import { useSearchParams } from 'next/navigation';
import type { ComponentProps, ReactNode } from 'react';
import { keepingFilters } from '../../lib/links.ts';

/** A link that takes the current range and filters along, except those that `href` sets itself. */
export function FilterLink({
  href,
  ...props
}: Omit<ComponentProps<typeof Link>, 'href'> & { href: string }): ReactNode {
  return <Link prefetch={false} {...props} href={keepingFilters(href, useSearchParams())} />;
}
