import type { ModelChange } from '@faultscope/store';
import type { ReactNode } from 'react';
import { Model } from '../../components/elements/badges.tsx';
import { Card } from '../../components/elements/panels.tsx';
import { Time } from '../../components/elements/time.tsx';
import { type Column, Table } from '../../components/tables/table.tsx';
import { formatCount, plural } from '../../lib/format.ts';

const COLUMNS: Column<ModelChange>[] = [
  { title: 'Requested', cell: (change) => <Model provider={change.provider} model={change.requested_model} /> },
  { title: 'Used to answer as', cell: (change) => change.from_model },
  { title: 'Then answered as', cell: (change) => <b>{change.to_model}</b> },
  {
    title: 'Accounts',
    cell: ({ accounts }) => (accounts.length > 2 ? plural(accounts.length, 'account') : accounts.join(', ')),
  },
  { title: 'First seen', cell: (change) => <Time at={change.first_seen} /> },
  { title: 'Calls', kind: 'number', cell: (change) => formatCount(change.count) },
];

export function ModelChanges({ changes, compared }: { changes: ModelChange[]; compared: number }): ReactNode {
  return (
    <Card
      title="Changes on the provider's side"
      note="The provider names another model in its answers than it did before, to the same account."
    >
      <Table
        label="Model changes"
        empty={
          compared > 0
            ? `No change in the ${plural(compared, 'model')} that answered both now and earlier`
            : 'Nothing to compare: no model named itself both in this period and before it'
        }
        rows={changes.slice(-100)}
        rowKey={(change) =>
          JSON.stringify([change.provider, change.requested_model, change.from_model, change.to_model])
        }
        columns={COLUMNS}
      />
    </Card>
  );
}
