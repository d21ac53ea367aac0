import { ExclamationTriangleIcon } from '@radix-ui/react-icons';
import { Callout, SegmentedControl, Spinner, TabNav } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Asked } from '../data.ts';

export function Panel(props: { title?: ReactNode; aside?: ReactNode; children: ReactNode }): ReactNode {
  const { title, aside, children } = props;
  return (
    <section className="panel">
      {title && (
        <header>
          <h2>{title}</h2>
          {aside}
        </header>
      )}
      {children}
    </section>
  );
}

export function Notice({ color = 'amber', children }: { color?: 'amber' | 'red'; children: ReactNode }): ReactNode {
  return (
    <Callout.Root color={color} size="1" role={color === 'red' ? 'alert' : 'note'}>
      <Callout.Icon>
        <ExclamationTriangleIcon />
      </Callout.Icon>
      <div className="notice">{children}</div>
    </Callout.Root>
  );
}

/** Says why there is nothing to see, and what to run. */
export function Empty(props: { title: string; commands?: Record<string, string>; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <h2>{props.title}</h2>
      {props.children && <p>{props.children}</p>}
      <dl>
        {Object.entries(props.commands ?? {}).map(([command, purpose]) => (
          <div key={command}>
            <dt>
              <code>{command}</code>
            </dt>
            <dd>{purpose}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}

/** An answer once it is there. Until then a spinner, or the error. */
export function Loaded<Answer>(props: { from: Asked<Answer>; children: (answer: Answer) => ReactNode }): ReactNode {
  const { data, error } = props.from;
  if (error) return <Notice color="red">{error.message}</Notice>;
  if (data !== undefined) return props.children(data);
  return (
    <div className="loading" aria-busy>
      <Spinner /> Reading the log…
    </div>
  );
}

export function Figures({ figures }: { figures: [name: string, value: ReactNode, detail?: ReactNode][] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([name, value, detail]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd className="figure">{value}</dd>
          <dd className="quiet">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

export interface Tab {
  name: string;
  href: string;
  count?: number;
}

export function Tabs({ label, tabs, current }: { label: string; tabs: Tab[]; current: string }): ReactNode {
  return (
    <TabNav.Root aria-label={label}>
      {tabs.map(({ name, href, count }) => (
        <TabNav.Link key={href} asChild active={href === current}>
          <Link href={href}>
            {name}
            {count !== undefined && <span className="count">{count.toLocaleString('en')}</span>}
          </Link>
        </TabNav.Link>
      ))}
    </TabNav.Root>
  );
}

interface ChoiceProps {
  label: string;
  /** By value, what to show. */
  options: Record<string, ReactNode>;
  value: string;
  onChange: (value: string) => void;
  size?: '1' | '2';
}

export function Choice({ label, options, value, onChange, size = '1' }: ChoiceProps): ReactNode {
  return (
    <SegmentedControl.Root size={size} aria-label={label} value={value} onValueChange={onChange}>
      {Object.entries(options).map(([option, text]) => (
        <SegmentedControl.Item key={option} value={option}>
          {text}
        </SegmentedControl.Item>
      ))}
    </SegmentedControl.Root>
  );
}

/** A list of links beside what the current one leads to. */
export function Split(props: {
  label: string;
  entries: { href: string; name: ReactNode; mark?: ReactNode; detail: ReactNode }[];
  current: string;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="split">
      <nav aria-label={props.label}>
        {props.entries.map(({ href, name, mark, detail }) => (
          <Link key={href} href={href} aria-current={href === props.current ? 'page' : undefined}>
            <strong>{name}</strong>
            {mark ?? <span />}
            <span className="quiet">{detail}</span>
          </Link>
        ))}
      </nav>
      <div className="stack">{props.children}</div>
    </div>
  );
}
