'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import { useUrlState } from '../../components/use-url-state.ts';

export function Search(): ReactNode {
  const { params, change } = useUrlState();
  const current = params.get('q') ?? '';
  const input = useRef<HTMLInputElement>(null);
  // The field follows the URL without a `key`, as a new element would lose the focus.
  useEffect(() => {
    if (input.current) input.current.value = current;
  }, [current]);
  return (
    <form className="search" action={(form) => change({ q: String(form.get('q')).trim() })}>
      <input
        ref={input}
        type="search"
        name="q"
        defaultValue={current}
        maxLength={128}
        aria-label="Trace, span, request or response id, or traceparent"
        placeholder="Find any id or a traceparent"
      />
    </form>
  );
}
