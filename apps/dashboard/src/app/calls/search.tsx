'use client';

import type { ReactNode } from 'react';
import { useUrlState } from '../../components/use-url-state.ts';

export function Search(): ReactNode {
  const { params, change } = useUrlState();
  const current = params.get('q') ?? '';
  return (
    <form className="search" action={(form) => change({ q: String(form.get('q')).trim() })}>
      <input
        key={current}
        type="search"
        name="q"
        defaultValue={current}
        maxLength={128}
        aria-label="Trace or request id"
        placeholder="Find a trace or request id"
      />
    </form>
  );
}
