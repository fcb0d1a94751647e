import { queryRunHealth, type RunHealth } from '@faultscope/store';
import Link from 'next/link';
import { type ReactNode, Suspense } from 'react';
import { Card, Pending, Refused } from '../../components/elements/panels.tsx';
import type { View } from '../../components/frame/data-page.tsx';
import { FoldedTable } from '../../components/tables/folded-table.tsx';
import type { Column } from '../../components/tables/table.tsx';
import { explainRefusal } from '../../lib/explain-refusal.ts';
import { formatCount, formatShare } from '../../lib/format.ts';

type Props = Pick<View, 'db' | 'params' | 'filters' | 'link'>;

async function RunTable({ db, filters, link }: Props): Promise<ReactNode> {
  const runs = await queryRunHealth(db, filters).catch(explainRefusal);
  if (typeof runs === 'string') return <Refused why={runs} />;
  const whole = { provider: undefined, model: undefined, category: undefined, outcome: undefined };
  const columns: Column<RunHealth>[] = [
    {
      title: 'Operation',
      cell: ({ operation, failed_runs }) => (
        <Link
          href={link('/runs', { ...whole, operation, scope: failed_runs > 0 ? 'failed' : undefined })}
          prefetch={false}
        >
          {operation}
        </Link>
      ),
    },
    { title: 'Runs', kind: 'number', cell: (row) => formatCount(row.runs) },
    { title: 'Calls in a run', kind: 'number', cell: (row) => Number((row.calls / row.runs).toFixed(1)) },
    { title: 'Calls that failed', kind: 'number', cell: (row) => formatShare(row.failed_calls / row.calls) },
    { title: 'Runs that failed', kind: 'number', cell: (row) => <b>{formatShare(row.failed_runs / row.runs)}</b> },
  ];
  const rowKey = ({ operation }: RunHealth): string => operation;
  return <FoldedTable label="Runs" empty="No runs match" rows={runs} rowKey={rowKey} columns={columns} />;
}

/** The calls of runs that threw are in no rollup and can take seconds to find, so the rest of the page does not wait for them. */
export function Runs(props: Props): ReactNode {
  return (
    <Card
      title="Runs"
      note="A run fails if one of its calls does, or if it throws. Runs are counted whole, whatever the provider, model, category or outcome."
    >
      {/* Without a new key, a change of filters would wait as a refresh does. */}
      <Suspense key={String(props.params)} fallback={<Pending title="Counting runs…" />}>
        <RunTable {...props} />
      </Suspense>
    </Card>
  );
}
