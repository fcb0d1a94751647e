import { dashboardContext, filterOpenCalls, queryOverview } from '@faultscope/store';
import type { ReactNode } from 'react';
import { FailureChart } from '../../components/charts/failure-chart.tsx';
import { LatencyChart } from '../../components/charts/latency-chart.tsx';
import { Card } from '../../components/elements/panels.tsx';
import { FilterLink } from '../../components/filters/filter-link.tsx';
import { DataPage, type PageProps, type View } from '../../components/frame/data-page.tsx';
import { CallTable } from '../../components/tables/call-table.tsx';
import { IncidentTable } from '../../components/tables/incident-table.tsx';
import { OpenCallsCard } from '../../components/tables/open-calls.tsx';
import { plural } from '../../lib/format.ts';
import { Headline } from './headline.tsx';
import { WorstOperations } from './operations.tsx';
import { Runs } from './runs.tsx';
import { ObservedPolicy, Services } from './services.tsx';
import { Spend } from './spend.tsx';

async function overview({ db, params, filters, link, linkToCalls }: View): Promise<ReactNode> {
  const { openCalls } = dashboardContext();
  const data = await queryOverview(db, filters, Date.now());
  const reachesNow = !params.has('to') || filters.to > Date.now();
  const unapplied =
    (filters.user ?? filters.outcome) !== undefined ? ' The user and outcome filters do not apply to them.' : '';
  const open = data.incidents.filter(({ state }) => state !== 'resolved');
  return (
    <>
      {open.length > 0 && (
        <div className="urgent">
          <Card title={plural(open.length, 'open incident')}>
            <IncidentTable incidents={open} />
          </Card>
        </div>
      )}
      <OpenCallsCard
        open={reachesNow ? filterOpenCalls(openCalls(), filters) : []}
        note={`They have met a failure or are over 10 s old, and join the figures below when they end.${unapplied}`}
      />
      {(filters.provider ?? filters.model ?? filters.category) && (
        <p className="muted">
          These are whole calls, by the target that they asked for and their first failure.{' '}
          <FilterLink href="/matrix">The matrix</FilterLink> counts every matching attempt, fallbacks included.
        </p>
      )}
      <Headline {...data} linkToCalls={linkToCalls} />
      <div className="columns wide-left">
        <Card title="Failed attempts" note="Rescued ones included. Drag across a chart to zoom.">
          <FailureChart range={filters} failures={data.failures} />
        </Card>
        <Card title="Latency" note="Whole calls, with their retries and waits.">
          <LatencyChart range={filters} latency={data.latency} />
        </Card>
      </div>
      <div className="columns">
        <WorstOperations operations={data.operations} linkToCalls={linkToCalls} />
        <Spend lines={data.spend} />
      </div>
      <Runs db={db} params={params} filters={filters} link={link} />
      <Card title="Latest calls">
        <CallTable calls={data.latest} />
      </Card>
      <ObservedPolicy decisions={data.decisions} />
      <Services services={data.services} link={link} />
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
