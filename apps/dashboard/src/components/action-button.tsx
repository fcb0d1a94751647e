'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';

/** Posts to a route of the API, then shows the page as it now is. */
export function ActionButton({
  path,
  primary,
  children,
}: {
  path: string;
  primary?: boolean;
  children: ReactNode;
}): ReactNode {
  const router = useRouter();
  const [busy, start] = useTransition();
  const [problem, setProblem] = useState('');
  const act = async (): Promise<void> => {
    const response = await fetch(`/api/v1/${path}`, { method: 'POST' }).catch(() => undefined);
    setProblem(
      response?.ok
        ? ''
        : `Not done: ${response ? `the server answered ${response.status}` : 'the server is unreachable'}.`,
    );
    if (response?.ok) start(() => router.refresh());
  };
  return (
    <>
      <button
        type="button"
        className={primary ? 'button primary' : 'button'}
        aria-disabled={busy}
        onClick={() => busy || start(act)}
      >
        {children}
      </button>
      {problem && (
        <small className="bad" role="alert">
          {problem}
        </small>
      )}
    </>
  );
}
