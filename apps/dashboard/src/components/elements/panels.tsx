import Link from 'next/link';
import type { ReactNode } from 'react';

export function Card({
  title,
  note,
  action,
  children,
}: {
  title: ReactNode;
  note?: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className="card">
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p className="muted">{note}</p>}
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}

export function Stat({
  label,
  value,
  note,
  href,
}: {
  label: string;
  value: ReactNode;
  note?: ReactNode;
  href?: string;
}): ReactNode {
  const content = (
    <>
      <span className="muted">{label}</span>
      <strong>{value}</strong>
      <small className="muted">{note}</small>
    </>
  );
  return href ? (
    <Link className="stat" href={href} prefetch={false}>
      {content}
    </Link>
  ) : (
    <div className="stat">{content}</div>
  );
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p className="muted">{children}</p>}
    </div>
  );
}

/** Stands in for a slow card's content. While there is one, the page does not refresh. */
export function Pending({ title }: { title: string }): ReactNode {
  return (
    <div className="pending" role="status">
      <Empty title={title} />
    </div>
  );
}

/** Stands in for the content of a card whose query the store refused. */
export function Refused({ why }: { why: string }): ReactNode {
  return <Empty title="These cannot be shown">{why}</Empty>;
}

export function Facts({ facts }: { facts: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="facts">
      {Object.entries(facts)
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

/** A choice that lives in the URL. */
export function Tabs({
  label,
  options,
}: {
  label: string;
  options: { label: string; href: string; current: boolean }[];
}): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {options.map((option) => (
        <Link
          key={option.label}
          href={option.href}
          aria-current={option.current || undefined}
          scroll={false}
          prefetch={false}
        >
          {option.label}
        </Link>
      ))}
    </nav>
  );
}
