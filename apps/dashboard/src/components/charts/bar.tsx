import type { ReactNode } from 'react';

/** A stretch of time inside a `.track`. Without a colour it is a wait. */
export function Bar({
  start,
  length,
  total,
  color,
}: {
  start: number;
  length: number;
  total: number;
  color?: string;
}): ReactNode {
  const percent = (ms: number): string => `${Math.min(100, (100 * ms) / Math.max(total, 1))}%`;
  return (
    <span
      className={color ? 'bar' : 'bar wait'}
      style={{ left: `min(${percent(start)}, 100% - 3px)`, width: percent(length), backgroundColor: color }}
    />
  );
}
