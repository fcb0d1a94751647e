import type { ModelChange } from '@faultscope/store';
import type { ReactNode } from 'react';
import { Model } from '../../components/badges.tsx';
import { Card } from '../../components/panels.tsx';
import { type Column, Table } from '../../components/table.tsx';
import { Time } from '../../components/time.tsx';
import { formatCount } from '../../lib/format.ts';

const COLUMNS: Column<ModelChange>[] = [
  { title: 'Requested', cell: (change) => <Model provider={change.provider} model={change.requested_model} /> },
  { title: 'Used to answer as', cell: (change) => change.from_model },
  { title: 'Now answers as', cell: (change) => <b>{change.to_model}</b> },
  { title: 'First seen', cell: (change) => <Time at={change.first_seen} /> },
  { title: 'Calls', kind: 'number', cell: (change) => formatCount(change.count) },
];

export function ModelChanges({ changes }: { changes: ModelChange[] }): ReactNode {
  return (
    <Card
      title="Changes on the provider's side"
      note="The provider names another model in its answers, and no fallback took place."
    >
      <Table
        label="Model changes"
        empty="No provider changed the model behind a name"
        rows={changes.slice(-100)}
        rowKey={(change) => JSON.stringify([change.provider, change.requested_model, change.to_model])}
        columns={COLUMNS}
      />
    </Card>
  );
}
