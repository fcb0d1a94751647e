'use client';

import type { ReactNode } from 'react';

export default function ErrorPage(): ReactNode {
  return (
    <div className="card empty" role="alert">
      <h1>This page could not be loaded</h1>
      <p className="muted">Storage may be unavailable. The server's log has the cause.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </div>
  );
}
