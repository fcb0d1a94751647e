import { queryCalls, queryFailureSeries, querySummary } from '@faultscope/store';
import type { ReactNode } from 'react';
import { CallTable } from '../components/call-table.tsx';
import { DataPage, type PageProps, type View } from '../components/data-page.tsx';
import { FailureChart } from '../components/failure-chart.tsx';
import { Card, Stat } from '../components/panels.tsx';
import { formatCount, formatDuration, formatShare, plural } from '../lib/format.ts';

async function overview({ db, filters, link }: View): Promise<ReactNode> {
  const [summary, failures, latest] = await Promise.all([
    querySummary(db, filters),
    queryFailureSeries(db, filters),
    queryCalls(db, filters, { limit: 8 }),
  ]);
  const failed = summary.failed + summary.partial;
  return (
    <>
      <div className="stats">
        <Stat
          label="Calls"
          value={formatCount(summary.calls)}
          note={`${formatCount(summary.cancelled)} cancelled`}
          href={link('/calls')}
        />
        <Stat
          label="Failed for the user"
          value={formatShare(failed / summary.calls)}
          note={plural(failed, 'call')}
          href={link('/calls', { scope: 'users' })}
        />
        <Stat
          label="Rescued"
          value={formatShare(summary.rescued / summary.calls)}
          note={plural(summary.rescued, 'call')}
          href={link('/calls', { outcome: 'rescued' })}
        />
        <Stat
          label="p95 latency"
          value={formatDuration(summary.p95_latency_ms)}
          note={`p50 ${formatDuration(summary.p50_latency_ms)}`}
        />
      </div>
      <Card title="Failed attempts" note="Rescued ones included. Drag across the chart to zoom.">
        <FailureChart range={filters} failures={failures} />
      </Card>
      <Card title="Latest calls">
        <CallTable calls={latest.calls} />
      </Card>
    </>
  );
}

export default function OverviewPage(props: PageProps): ReactNode {
  return (
    <DataPage
      {...props}
      path="/"
      title="Overview"
      lead="How your LLM calls are doing, and what the agent did about it."
      render={overview}
    />
  );
}
