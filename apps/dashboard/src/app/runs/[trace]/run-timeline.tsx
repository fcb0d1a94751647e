import type { RunDetail } from '@faultscope/store';
import type { ReactNode } from 'react';
import { Bar } from '../../../components/charts/bar.tsx';
import { Badge, Category, categoryColor, Model, Outcome } from '../../../components/elements/badges.tsx';
import { Card } from '../../../components/elements/panels.tsx';
import { FilterLink } from '../../../components/filters/filter-link.tsx';
import { countRequests, stepsOf } from '../../../lib/call-steps.ts';
import { formatCost, formatDuration, plural, sumOf } from '../../../lib/format.ts';
import { callPath } from '../../../lib/links.ts';

type Call = RunDetail['calls'][number];

export const startOf = (call: Call): number => Date.parse(call.time) - call.latency_ms;
export const hasFailed = ({ outcome }: Call): boolean => outcome === 'failed' || outcome === 'partial';
export const waitedMs = (call: Call): number =>
  call.mode === 'enforce' ? sumOf(call.attempts, ({ waitMs = 0 }) => waitMs) : 0;

function Track({ call, offset, total }: { call: Call; offset: number; total: number }): ReactNode {
  return (
    <div className="track" aria-hidden="true">
      {/* Whatever no request covers was spent waiting. */}
      <Bar start={offset} length={call.latency_ms} total={total} />
      {stepsOf(call).map((step, index) =>
        step.kind === 'attempt' && !step.attempt.skipped ? (
          <Bar
            key={index}
            start={offset + step.attempt.startMs}
            length={step.attempt.durationMs}
            total={total}
            color={step.attempt.category ? categoryColor(step.attempt.category) : 'var(--good)'}
          />
        ) : null,
      )}
    </div>
  );
}

function figuresOf(call: Call): string {
  const figures = [
    formatDuration(call.latency_ms),
    countRequests(call) > 1 && plural(countRequests(call), 'attempt'),
    waitedMs(call) > 0 && `waited ${formatDuration(waitedMs(call))}`,
    call.queued_ms > 0 && `queued ${formatDuration(call.queued_ms)}`,
    call.fallback_used && `fell back from ${call.requested_provider}/${call.requested_model}`,
    call.cost === null ? 'no price' : formatCost(call.cost),
  ];
  return figures.filter(Boolean).join(' · ');
}

export function RunTimeline({
  run: { calls, total_calls },
  from,
  to,
  diedAt,
}: {
  run: RunDetail;
  from: number;
  to: number;
  diedAt: Call | undefined;
}): ReactNode {
  const skipped = total_calls - calls.length;
  return (
    <Card
      title="Steps"
      note={`${skipped > 0 ? `The last ${calls.length} of ${total_calls}. ` : ''}Solid bars are requests, hatched ones waits. A gap is the app's own work.`}
    >
      <ol className="waterfall">
        {calls.map((call, index) => (
          <li key={call.span_id}>
            <div>
              <span className="row">
                <FilterLink href={callPath(call)}>
                  <b>
                    {skipped + index + 1}. {call.operation}
                  </b>
                </FilterLink>
                <Outcome outcome={call.outcome} />
                {call === diedAt && <Badge tone="bad">died here</Badge>}
              </span>
              <Model provider={call.provider} model={call.model} />
            </div>
            <div>
              <Track call={call} offset={startOf(call) - from} total={to - from} />
              <small className="muted">{figuresOf(call)}</small>
              {call.error_category !== 'none' && (
                <blockquote>
                  <Category category={call.error_category} /> {call.error_message}
                </blockquote>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Card>
  );
}
