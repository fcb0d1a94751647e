import type { RateLimit } from '@faultscope/core';
import type { StoredCall } from '@faultscope/store';
import type { ReactNode } from 'react';
import { Card } from '../../../../components/panels.tsx';
import { type Column, Table } from '../../../../components/table.tsx';
import { formatCount, formatDuration } from '../../../../lib/format.ts';

const WINDOW_NAMES: Record<number, string> = { 1000: 'second', 60000: 'minute', 3600000: 'hour', 86400000: 'day' };

const COLUMNS: Column<RateLimit>[] = [
  {
    title: 'Limit',
    cell: ({ limit, unit, windowMs }) =>
      `${formatCount(limit)} ${unit.replace('_', ' ')} per ${WINDOW_NAMES[windowMs] ?? formatDuration(windowMs)}`,
  },
  {
    title: 'Left',
    kind: 'number',
    cell: ({ remaining }) => (remaining > 0 ? formatCount(remaining) : <b className="bad">0</b>),
  },
  { title: 'Resets in', kind: 'number', cell: ({ resetMs }) => formatDuration(resetMs ?? null) },
];

export function RateLimits({ call }: { call: StoredCall }): ReactNode {
  const key = call.key ? ` on key ${call.key}` : '';
  return (
    <Card title="Rate limits" note={`As ${call.provider} reported them for ${call.model}${key} at the time.`}>
      <Table
        label="Rate limits"
        rows={call.rate_limits}
        rowKey={({ unit, windowMs }) => `${unit} ${windowMs}`}
        columns={COLUMNS}
      />
    </Card>
  );
}
