import type { Incident, Rule } from '@faultscope/store';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '../../components/badges.tsx';
import { Table } from '../../components/table.tsx';
import { formatDuration, formatShare, NO_VALUE, plural } from '../../lib/format.ts';

function condition({ kind, windowMs, minCount, threshold, baselineFactor }: Rule): string {
  const measures = {
    count: `${minCount} or more failed attempts`,
    failure_rate: `${formatShare(threshold)} of attempts fail (at least ${minCount})`,
    fallback_share: `${formatShare(threshold)} of calls fall back (at least ${minCount})`,
    first_content: `p95 to first content reaches ${formatDuration(threshold)} (at least ${plural(minCount, 'stream')})`,
    silence: 'A service makes no call',
  };
  return `${measures[kind]} in ${formatDuration(windowMs)}${baselineFactor > 0 ? `, and ${baselineFactor}× the baseline` : ''}`;
}

function State({ rule, open }: { rule: Rule; open: Incident[] }): ReactNode {
  const [first, ...more] = open.filter((incident) => incident.rule === rule.name);
  if (!first) return rule.enabled ? <Badge tone="good">quiet</Badge> : <Badge>off</Badge>;
  return (
    <Link href={more.length > 0 ? '/incidents' : `/incidents/${first.id}`} prefetch={false}>
      <Badge tone="bad">firing: {plural(more.length + 1, 'incident')}</Badge>
    </Link>
  );
}

export function RuleTable({ rules, open }: { rules: Rule[]; open: Incident[] }): ReactNode {
  return (
    <Table
      label="Rules"
      rows={rules}
      rowKey={({ name }) => name}
      columns={[
        { title: 'Rule', cell: ({ name }) => <b>{name}</b> },
        { title: 'State', cell: (rule) => <State rule={rule} open={open} /> },
        {
          title: 'Fires when',
          kind: 'wrap',
          cell: (rule) => (
            <>
              {condition(rule)}
              <small className="muted below">
                {Object.entries(rule.filters)
                  .map(([name, values]) => `${name}: ${values.join(', ')}`)
                  .join(' · ')}
              </small>
            </>
          ),
        },
        { title: 'Severity', cell: ({ severity }) => severity },
        { title: 'Channels', cell: ({ channels }) => channels.join(', ') || NO_VALUE },
      ]}
    />
  );
}
