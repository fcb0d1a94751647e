import type { ReactNode } from 'react';

export default function Loading(): ReactNode {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      <div />
      <div />
      <div />
    </div>
  );
}
