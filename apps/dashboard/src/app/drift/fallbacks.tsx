import { formatDuration } from '@faultscope/core';
import { describeOverride, isInForce } from '@faultscope/core/alerts';
import {
  type Answers,
  type DrillResult,
  dashboardContext,
  type FallbackTarget,
  type FallbackTargets,
  MAX_DRILLS,
} from '@faultscope/store';
import { type ReactNode, Suspense } from 'react';
import { Badge, Category } from '../../components/elements/badges.tsx';
import { Card, Pending, Refused } from '../../components/elements/panels.tsx';
import { Time } from '../../components/elements/time.tsx';
import type { View } from '../../components/frame/data-page.tsx';
import { type Column, Table } from '../../components/tables/table.tsx';
import { formatCost, formatCount } from '../../lib/format.ts';
import { DrillForm } from './drill-form.tsx';

interface Props extends Pick<View, 'filters'> {
  /** The targets and the drills, or why they cannot be shown. */
  found: Promise<[FallbackTargets, DrillResult[]] | string>;
}

const TITLE = 'Fallback targets';
const MAX_CHOICES = 200;

const TARGETS: Column<FallbackTarget>[] = [
  { title: 'Operation', cell: ({ operation }) => operation },
  { title: 'Target', cell: ({ target }) => target },
  {
    title: 'Last served',
    cell: ({ last_served }) => (last_served ? <Time at={last_served} /> : <Badge tone="warn">never served</Badge>),
  },
  {
    title: 'Last failure',
    cell: ({ last_failure }) =>
      last_failure ? (
        <>
          <Category category={last_failure.category} /> <Time at={last_failure.time} />
        </>
      ) : (
        <span className="muted">none</span>
      ),
  },
];

const beside = (
  title: string,
  measure: keyof Answers,
  format: (value: number | null) => string,
): Column<DrillResult> => ({
  title,
  kind: 'number',
  cell: ({ served, usual }) => (
    <>
      {format(served[measure])}
      <small className="muted below">
        {usual[measure] === null ? 'nothing to compare' : `usual ${format(usual[measure])}`}
      </small>
    </>
  ),
});

const DRILLS: Column<DrillResult>[] = [
  {
    title: 'Drill',
    kind: 'wrap',
    cell: ({ override, moved }) => (
      <>
        {describeOverride(override)} {isInForce(override, Date.now()) && <Badge tone="info">running</Badge>}
        <small className="muted below">
          <Time at={override.created_at} />
          {moved === 0 &&
            ' · No call moved. That takes an agent that listens, and a fallback that is up and can take the call.'}
        </small>
      </>
    ),
  },
  { title: 'Moved', kind: 'number', cell: ({ moved }) => formatCount(moved) },
  {
    title: 'Served',
    kind: 'number',
    cell: ({ served, served_by }) => (
      <>
        {formatCount(served.calls)}
        <small className="muted below">{served_by.join(', ')}</small>
      </>
    ),
  },
  { title: 'Went back', kind: 'number', cell: ({ went_back }) => formatCount(went_back) },
  { title: 'Failed', kind: 'number', cell: ({ failed }) => formatCount(failed) },
  beside('Mean latency', 'latency_ms', formatDuration),
  beside('Cost per call', 'cost', formatCost),
];

const inCard = (content: ReactNode): ReactNode => <Card title={TITLE}>{content}</Card>;

async function Cards({ found, filters: { environment, tenant } }: Props): Promise<ReactNode> {
  const answer = await found;
  if (typeof answer === 'string') return inCard(<Refused why={answer} />);
  const [{ targets, movable }, drills] = answer;
  return (
    <>
      <Card
        title={TITLE}
        note="What each has done as this operation's fallback, in all the calls that are still stored. Drills count."
      >
        <Table
          label={TITLE}
          empty="No call named a fallback target in this period"
          rows={targets}
          limit={100}
          rowKey={({ operation, target }) => JSON.stringify([operation, target])}
          columns={TARGETS}
        />
      </Card>
      <Card
        title="Drills"
        note={`A drill sends a small share of real calls to their fallback. “Usual” is the calls that stayed, in the same minutes.${drills.length === MAX_DRILLS ? ` These are the latest ${MAX_DRILLS}.` : ''}`}
      >
        <Table
          label="Drills"
          empty="No drill in this period"
          rows={drills}
          rowKey={({ override }) => override.id}
          columns={DRILLS}
        />
        {movable.length > 0 && (
          <div className="cut">
            <DrillForm
              choices={movable.slice(0, MAX_CHOICES)}
              environment={environment ?? null}
              tenant={tenant ?? null}
              agents={environment === undefined ? undefined : dashboardContext().listeningAgents(environment)}
            />
          </div>
        )}
      </Card>
    </>
  );
}

/** They read all history, so the rest of the page does not wait for them. */
export function Fallbacks(props: Props): ReactNode {
  return (
    <Suspense fallback={inCard(<Pending title="Looking through earlier calls…" />)}>
      <Cards {...props} />
    </Suspense>
  );
}
