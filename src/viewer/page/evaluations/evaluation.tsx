import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Cell, Estimate, Section } from '../../../lab/report/section.ts';
import { duration, percent, span, spendText, titleOf } from '../../../lab/report/wording.ts';
import type { BatchSummary } from '../../../projections/batch/summary.ts';
import type { BatchDocument } from '../../batch-documents.ts';
import { useAnswer } from '../data.ts';
import { whole } from '../format.ts';
import { pathOf, queryOf, useTitle } from '../location.ts';
import { type Column, DataTable } from '../parts/data-table.tsx';
import { Loaded, Notice, Panel } from '../parts/frame.tsx';
import { isMarked, Mark, RunLink } from '../parts/marks.tsx';
import { IntervalBar } from './interval.tsx';

function Score({ batch, side }: { batch: BatchSummary; side?: string }): ReactNode {
  const { passAt1, interval, passed, problems, pending, remaining, status, stopped } = batch;
  const title = side ? (
    <Link href={pathOf('evaluations', batch.batch)}>{`${side} · ${batch.name ?? batch.batch}`}</Link>
  ) : (
    'Score'
  );
  const aside = (
    <>
      <Link href={`/runs${queryOf({ batch: batch.batch })}`}>Its runs</Link>
      <Mark word={status} />
    </>
  );
  return (
    <Panel title={title} aside={aside}>
      <div className="score">
        <strong>{percent(passAt1)}</strong>
        <IntervalBar share={passAt1} interval={interval} />
      </div>
      <p className="quiet">
        {interval && `${whole(passed)} passed; 95% interval ${span(interval)}. `}
        {whole(problems)} of {whole(problems + pending)} scored, with {spendText(batch)} in {duration(batch.seconds)}.
        {remaining && !stopped && ` At this pace, ${duration(remaining.seconds)} remain.`}
      </p>
      {stopped && <Notice>{stopped.reason}</Notice>}
    </Panel>
  );
}

function shown(cell: Cell | undefined, title: string, place: number): ReactNode {
  if (typeof cell !== 'string' || cell === '') return cell;
  if (/(^|'s )run$/.test(title)) return <RunLink run={cell} />;
  return place > 0 && isMarked(cell) ? <Mark word={cell} /> : cell;
}

const keyOf = (cell: Cell = ''): Cell =>
  /^(p [=<] |[+-])?\d+\.\d/.test(String(cell)) ? parseFloat(String(cell).replace(/^p . /, '')) : cell;

function SectionPanel({ title, text = [], header, rows, estimates }: Section): ReactNode {
  type Row = { cells: Cell[]; estimate?: Estimate };
  const columns = (header ?? rows?.[0]?.map(() => '') ?? []).map((name, place): Column<Row> => ({
    title: name,
    cell: ({ cells }) => shown(cells[place], name, place),
    // Times come in several units, which their text does not order.
    key: name === 'time' ? undefined : ({ cells }) => keyOf(cells[place]),
  }));
  if (estimates) columns.push({ title: '', cell: ({ estimate }) => estimate && <IntervalBar {...estimate} /> });
  return (
    <Panel title={title}>
      {text.map((line) => (
        <p key={line}>{line}</p>
      ))}
      {rows && (
        <DataTable
          label={title ?? 'Facts'}
          columns={columns}
          rows={rows.map((cells, at) => ({ cells, estimate: estimates?.[at] }))}
          textOf={({ cells }) => cells.join(' ')}
          pageSize={15}
        />
      )}
    </Panel>
  );
}

/** One batch's report, or the comparison of two. */
export function Evaluation({ first, second }: { first: string; second?: string }): ReactNode {
  const asked = useAnswer<BatchDocument>(`/api/batches${pathOf(first, ...(second ? [second] : []))}`);
  const batches = asked.data?.batches ?? [];
  const title = second
    ? batches.map(({ name, batch }) => name ?? batch).join(' against ')
    : batches.map(titleOf).join();
  useTitle(title || 'Evaluation');
  return (
    <Loaded from={asked}>
      {({ setUp, sections }) => (
        <div className="stack">
          <h1>{title}</h1>
          <div className="columns">
            {batches.map((batch, at) => (
              <Score key={at} batch={batch} side={second && 'AB'.charAt(at)} />
            ))}
            {setUp && <SectionPanel {...setUp} title="Set-up" />}
          </div>
          {sections.map((section, at) => (
            <SectionPanel key={section.title ?? at} {...section} />
          ))}
        </div>
      )}
    </Loaded>
  );
}
