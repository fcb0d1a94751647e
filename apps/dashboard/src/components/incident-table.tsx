import type { Incident, Severity } from '@faultscope/store';
import { isMuted } from '@faultscope/store';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { formatDuration, NO_VALUE } from '../lib/format.ts';
import { Badge, Category, type Tone } from './badges.tsx';
import { type Column, Table } from './table.tsx';
import { Time } from './time.tsx';

const SEVERITY_TONES: Record<Severity, Tone> = { critical: 'bad', error: 'bad', warning: 'warn', info: 'info' };
const RESOLUTIONS = {
  recovered: 'recovered',
  traffic_stopped: 'ended: traffic stopped',
  rule_removed: 'ended: rule removed',
};

export function durationOf({ started_at, resolved_at, last_seen_at, kind }: Incident): number {
  // An incident resolves a whole window after its last failure.
  const end = resolved_at === null ? Date.now() : Date.parse(kind === 'silence' ? resolved_at : last_seen_at);
  return Math.max(0, end - Date.parse(started_at));
}

export function IncidentState({ incident }: { incident: Incident }): ReactNode {
  const { state, severity, resolution } = incident;
  const tone = resolution
    ? resolution === 'recovered'
      ? 'good'
      : 'quiet'
    : state === 'open'
      ? SEVERITY_TONES[severity]
      : 'info';
  return (
    <span className="row">
      <Badge tone={tone}>{resolution ? RESOLUTIONS[resolution] : `${state} · ${severity}`}</Badge>
      {isMuted(incident, Date.now()) && <Badge>muted</Badge>}
    </span>
  );
}

const COLUMNS: Column<Incident>[] = [
  {
    title: 'Incident',
    kind: 'wrap',
    cell: ({ id, title, summary }) => (
      <>
        <Link href={`/incidents/${id}`} prefetch={false}>
          <b>{title}</b>
        </Link>
        <small className="muted below">{summary}</small>
      </>
    ),
  },
  { title: 'State', cell: (incident) => <IncidentState incident={incident} /> },
  {
    title: 'Category',
    cell: ({ error_category }) => (error_category ? <Category category={error_category} /> : NO_VALUE),
  },
  {
    title: 'Where',
    cell: ({ environment, account, services }) => (
      <>
        {environment}
        {account && account !== 'default' && ` · ${account}`}
        <small className="muted below">
          {services.slice(0, 2).join(', ')}
          {services.length > 2 && ` and ${services.length - 2} more`}
        </small>
      </>
    ),
  },
  { title: 'Since', cell: (incident) => <Time at={incident.started_at} /> },
  { title: 'Lasted', kind: 'number', cell: (incident) => formatDuration(durationOf(incident)) },
];

export function IncidentTable({ incidents }: { incidents: readonly Incident[] }): ReactNode {
  return (
    <div className="holds-still">
      <Table label="Incidents" rows={incidents} rowKey={({ id }) => id} columns={COLUMNS} />
    </div>
  );
}
