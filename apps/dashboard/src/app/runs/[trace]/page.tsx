import { dashboardContext, queryRun, totalCost } from '@faultscope/store';
import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { Badge } from '../../../components/elements/badges.tsx';
import { Stat } from '../../../components/elements/panels.tsx';
import { Time } from '../../../components/elements/time.tsx';
import type { PageProps } from '../../../components/frame/data-page.tsx';
import { PageHeader } from '../../../components/frame/page-header.tsx';
import { formatCost, formatCount, formatDuration, plural, sumOf } from '../../../lib/format.ts';
import { hasFailed, RunTimeline, startOf, waitedMs } from './run-timeline.tsx';

export const metadata: Metadata = { title: 'Run' };

export default async function RunPage({
  params,
  searchParams,
}: PageProps & { params: Promise<{ trace: string }> }): Promise<ReactNode> {
  const { db, price } = dashboardContext();
  const run = await queryRun(db, (await params).trace, [(await searchParams).run].flat()[0], price);
  const [first] = run?.calls ?? [];
  if (!run || !first) notFound();
  const { calls, total_calls } = run;
  const [from, to] = [startOf(first), Math.max(...calls.map(({ time }) => Date.parse(time)))];
  const failed = calls.filter(hasFailed);
  // An app may catch a failure and go on, so a run has died only where no later call began.
  const diedAt = failed.find(
    (call) => !calls.some((later) => startOf(later) >= Date.parse(call.time) && later !== call),
  );
  const [tenant, user] = [calls.find((call) => call.tenant)?.tenant, calls.find((call) => call.user)?.user];
  const ofShown = total_calls > calls.length ? 'of the steps shown' : undefined;
  const step = diedAt && total_calls - calls.length + calls.indexOf(diedAt) + 1;
  return (
    <>
      <PageHeader
        title={
          <>
            {first.run_operation}{' '}
            <span className="row">
              <Badge tone={failed.length > 0 ? 'bad' : 'good'}>
                {step ? `died at step ${step}` : failed.length > 0 ? 'went on after a failure' : 'no step failed'}
              </Badge>
            </span>
          </>
        }
        lead={
          <>
            {[tenant && `tenant ${tenant}`, user && `user ${user}`, first.service, first.environment]
              .filter(Boolean)
              .join(' · ')}{' '}
            · <Time at={from} zone />
          </>
        }
      />
      <div className="stats">
        <Stat
          label="Calls"
          value={formatCount(total_calls)}
          note={`${formatCount(failed.length)} failed, ${plural(calls.filter((call) => call.fallback_used).length, 'fallback')}`}
        />
        <Stat label="Took" value={formatDuration(to - from)} note={ofShown} />
        <Stat label="Waited to retry" value={formatDuration(sumOf(calls, waitedMs))} note={ofShown} />
        <Stat label="Queued" value={formatDuration(sumOf(calls, (call) => call.queued_ms))} note={ofShown} />
        <Stat label="Cost" value={formatCost(totalCost(calls))} note={ofShown ?? 'failed attempts included'} />
      </div>
      <RunTimeline run={run} from={from} to={to} diedAt={diedAt} />
    </>
  );
}
