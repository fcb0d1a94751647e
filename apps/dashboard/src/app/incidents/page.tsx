import { queryIncidents } from '@faultscope/store';
import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { DataPage, type PageProps, type View } from '../../components/data-page.tsx';
import { FilterLink } from '../../components/filter-link.tsx';
import { IncidentTable } from '../../components/incident-table.tsx';
import { Card, Empty } from '../../components/panels.tsx';

export const metadata: Metadata = { title: 'Incidents' };

async function incidentList({ db, filters }: View): Promise<ReactNode> {
  const incidents = await queryIncidents(db, filters);
  const { open, ended } = Object.groupBy(incidents, ({ state }) => (state === 'resolved' ? 'ended' : 'open'));
  return (
    <>
      <Card title="Open">
        {open ? (
          <IncidentTable incidents={open} />
        ) : (
          <Empty title="Nothing is open">
            An incident opens when one of the <FilterLink href="/alerts">alert rules</FilterLink> fires.
          </Empty>
        )}
      </Card>
      <Card title="Ended">
        {ended ? <IncidentTable incidents={ended.slice(0, 200)} /> : <Empty title="None ended in this period" />}
      </Card>
    </>
  );
}

export default function IncidentsPage(props: PageProps): ReactNode {
  return (
    <DataPage
      {...props}
      path="/incidents"
      title="Incidents"
      lead="One for each episode, however many calls fail."
      defaultRange="7d"
      render={incidentList}
    />
  );
}
