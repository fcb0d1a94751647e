import type { ModelChange, ModelChanges } from '@faultscope/store';
import { type ReactNode, Suspense } from 'react';
import { Model } from '../../components/elements/badges.tsx';
import { Card, Pending, Refused } from '../../components/elements/panels.tsx';
import { Time } from '../../components/elements/time.tsx';
import { type Column, Table } from '../../components/tables/table.tsx';
import { formatCount, plural } from '../../lib/format.ts';

interface Props {
  /** The changes, or why they cannot be shown. */
  changes: Promise<ModelChanges | string>;
}

const COLUMNS: Column<ModelChange>[] = [
  { title: 'Requested', cell: (change) => <Model provider={change.provider} model={change.requested_model} /> },
  { title: 'Used to answer as', cell: (change) => change.from_model },
  { title: 'Then answered as', cell: (change) => <b>{change.to_model}</b> },
  {
    title: 'Accounts',
    cell: ({ accounts }) => (accounts.length > 2 ? plural(accounts.length, 'account') : accounts.join(', ')),
  },
  {
    title: 'Changed',
    cell: ({ first_seen, last_seen }) => (
      <>
        <Time at={first_seen} />
        {last_seen !== first_seen && (
          <small className="muted below">
            and last at <Time at={last_seen} />
          </small>
        )}
      </>
    ),
  },
  { title: 'Calls since', kind: 'number', cell: (change) => formatCount(change.count) },
];

async function Changes({ changes }: Props): Promise<ReactNode> {
  const found = await changes;
  if (typeof found === 'string') return <Refused why={found} />;
  return (
    <>
      <Table
        label="Model changes"
        empty={
          found.compared_models > 0
            ? `No change in the ${plural(found.compared_models, 'model')} that answered both now and earlier`
            : 'Nothing to compare: no model named itself both in this period and before it'
        }
        rows={found.model_changes.toReversed()}
        limit={100}
        rowKey={(change) =>
          JSON.stringify([change.provider, change.requested_model, change.from_model, change.to_model])
        }
        columns={COLUMNS}
      />
      {found.truncated && (
        <p className="cut muted">
          Too many have changed to compare them all: these are of the busiest accounts and models.
        </p>
      )}
    </>
  );
}

export function ModelChangesCard(props: Props): ReactNode {
  return (
    <Card
      title="Changes on the provider's side"
      note="The provider names another model in its answers than it did before, to the same account. The category and outcome filters do not apply."
    >
      <Suspense fallback={<Pending title="Comparing with earlier answers…" />}>
        <Changes {...props} />
      </Suspense>
    </Card>
  );
}
