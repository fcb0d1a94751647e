import type { ReactNode } from 'react';
import { FilterLink } from '../components/filters/filter-link.tsx';

export default function NotFound(): ReactNode {
  return (
    <div className="card empty">
      <h1>Nothing here</h1>
      <p className="muted">The address may be mistyped, or what it showed may have passed its retention.</p>
      <FilterLink className="button" href="/">
        Go to the overview
      </FilterLink>
    </div>
  );
}
