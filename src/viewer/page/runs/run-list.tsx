import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, memo, type ReactNode, useEffect, useRef } from 'react';
import { Link } from 'wouter';
import { costText, duration } from '../../../lab/report/wording.ts';
import type { FoundRuns, RunMeasure } from '../../../projections/run/search.ts';
import { moment, tokensText } from '../format.ts';
import { pathOf, useQuery } from '../location.ts';
import { type Order, SortButton } from '../parts/data-table.tsx';
import { Mark } from '../parts/marks.tsx';

type Entry = FoundRuns['runs'][number];

const rowHeight = 40;
/** The rows on the screen are asked for with a stretch before and after them. */
const stretch = 100;
export const rowsAsked = 3 * stretch;

const columns: { title: string; measure?: RunMeasure; cell: (entry: Entry) => ReactNode }[] = [
  {
    title: 'Problem',
    cell: ({ run, title, problemId }) => (
      <>
        <Link href={pathOf('runs', run)}>{title ?? problemId}</Link> <span className="quiet">{title && problemId}</span>
      </>
    ),
  },
  { title: 'Status', cell: ({ status }) => <Mark word={status} /> },
  { title: 'Command', cell: ({ goal }) => goal },
  { title: 'Run', cell: ({ run }) => <code className="quiet">{run}</code> },
  { title: 'Calls', measure: 'calls', cell: ({ spend }) => spend.calls },
  {
    title: 'Tokens',
    measure: 'tokens',
    cell: ({ spend, recorded }) => (recorded ? 'recorded' : tokensText(spend.tokens)),
  },
  { title: 'Cost', measure: 'cost', cell: ({ spend: { cost } }) => (cost ? costText(cost) : '–') },
  { title: 'Time', measure: 'time', cell: ({ spend }) => duration(spend.ms / 1000) },
  { title: 'Started', measure: 'started', cell: ({ startedAt }) => moment(startedAt) },
];

const Row = memo(({ entry, index }: { entry?: Entry; index: number }) => (
  <div role="row" aria-rowindex={index + 2} style={{ top: index * rowHeight, height: rowHeight }}>
    {entry &&
      columns.map(({ title, measure, cell }) => (
        <div key={title} role="cell" className={measure && 'numeric'}>
          {cell(entry)}
        </div>
      ))}
  </div>
));

function Header(): ReactNode {
  const { values, set } = useQuery();
  return (
    <div role="row" aria-rowindex={1} className="head">
      {columns.map(({ title, measure }) => {
        const order = measure === (values.sort ?? 'started') ? ((values.order ?? 'descending') as Order) : undefined;
        const onSort = (next: Order): void => set({ sort: measure, order: next });
        return (
          <div key={title} role="columnheader" aria-sort={order} className={measure && 'numeric'}>
            {measure ? <SortButton {...{ title, order, onSort }} /> : title}
          </div>
        );
      })}
    </div>
  );
}

/** By search, how far its list was scrolled, for the way back from a run. */
const places = new Map<string, number>();

interface Props {
  search: string;
  found: FoundRuns;
  onOffset: (offset: number) => void;
}

/** Only the rows on the screen exist, and only those near them are fetched. */
export function RunList({ search, found, onOffset }: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: found.found,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 5,
    initialOffset: places.get(search),
    // The header lies over the first row's place.
    scrollMargin: rowHeight,
    scrollPaddingStart: rowHeight,
  });
  const rows = virtualizer.getVirtualItems();
  const offset = Math.max(0, Math.floor((rows[0]?.index ?? 0) / stretch) - 1) * stretch;
  useEffect(() => onOffset(offset), [offset, onOffset]);

  // A row that the keyboard goes to may have to be fetched before it can take the focus.
  const wanted = useRef<number>(undefined);
  function focusWanted(): void {
    if (wanted.current === undefined) return;
    const link = scroller.current?.querySelector<HTMLElement>(`[aria-rowindex="${wanted.current + 2}"] a`);
    (link ?? scroller.current)?.focus({ preventScroll: true });
    if (link) wanted.current = undefined;
  }
  useEffect(focusWanted);

  function move(event: KeyboardEvent): void {
    const at = wanted.current ?? Number((event.target as Element).closest('[role=row]')?.ariaRowIndex ?? 1) - 2;
    const page = Math.floor(event.currentTarget.clientHeight / rowHeight) - 1;
    const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    wanted.current = Math.max(0, Math.min(found.found - 1, at + steps[event.key as keyof typeof steps]));
    virtualizer.scrollToIndex(wanted.current);
    focusWanted();
  }

  return (
    <div
      ref={scroller}
      className="run-list"
      role="table"
      aria-label="Runs"
      aria-rowcount={found.found + 1}
      tabIndex={-1}
      onKeyDown={move}
      onClickCapture={({ currentTarget }) => places.set(search, currentTarget.scrollTop)}
    >
      <Header />
      <div role="rowgroup" style={{ height: found.found * rowHeight }}>
        {rows.map(({ index }) => {
          const entry = found.runs[index - found.offset];
          return <Row key={entry?.run ?? index} entry={entry} index={index} />;
        })}
      </div>
      {found.found === 0 && <p className="empty">No run matches.</p>}
    </div>
  );
}
