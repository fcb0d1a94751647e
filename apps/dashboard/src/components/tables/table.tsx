import type { ReactNode } from 'react';
import { Empty } from '../elements/panels.tsx';

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `wrap` is for sentences, which get more room than names. */
  kind?: 'number' | 'wrap';
}

/** Scrolls sideways where its table cannot fit, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must take focus
    <section className="scroller" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

export function Table<Row>({
  label,
  rows,
  rowKey,
  columns,
  empty,
}: {
  label: string;
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  columns: Column<Row>[];
  /** Shown in place of a table with no rows. */
  empty?: string;
}): ReactNode {
  if (empty && rows.length === 0) return <Empty title={empty} />;
  return (
    <Scroller label={label}>
      <table>
        <thead>
          <tr>
            {columns.map(({ title, kind }) => (
              <th key={title} scope="col" className={kind}>
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ title, kind, cell }) => (
                <td key={title} className={kind} data-title={title}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
