import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { Link, useLocation } from 'wouter';
import { counted } from '../../../counted.ts';
import type { TestOutcome } from '../../../events/schemas/programs.ts';
import { grouped } from '../../../projections/batch/report.ts';
import type { ProgramEvidence, TestEvidence } from '../../../projections/run/evidence.ts';
import { whole } from '../format.ts';
import { DataTable, numeric } from '../parts/data-table.tsx';
import { Empty, Panel } from '../parts/frame.tsx';
import { Mark } from '../parts/marks.tsx';
import type { TabProps } from './tab.ts';
import { TestFiles } from './test-files.tsx';

const letters: Partial<Record<TestOutcome['verdict'], string>> = { AC: '', skipped: '', undecided: '?' };

function Grid({ report, href, current }: TabProps & { current: TestEvidence }): ReactNode {
  const [, navigate] = useLocation();
  const groups = grouped(report.tests, ({ kind }) => [kind]);
  const tests = groups.flatMap(([, members]) => members);
  const grid = useRef<HTMLDivElement>(null);
  useEffect(() => {
    grid.current?.querySelector('.current')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [current.id]);

  function move(event: KeyboardEvent): void {
    const next = tests[tests.indexOf(current) + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? NaN)];
    if (!next || event.altKey) return;
    event.preventDefault();
    navigate(href('tests', next.id), { replace: true });
  }

  const cell = (test: TestEvidence, program?: ProgramEvidence): ReactNode => {
    const verdict = program?.outcomes[test.id]?.verdict;
    const isUntrusted = test.standing !== null && test.standing !== 'trusted';
    const title = program ? `${program.id} on ${test.label}: ${verdict ?? 'not run'}` : test.label;
    return (
      <td key={test.id} className={test === current ? 'current' : undefined}>
        <Link
          href={href('tests', test.id)}
          replace
          tabIndex={-1}
          className={`cell ${verdict ?? ''}${isUntrusted ? ' untrusted' : ''}`}
          title={title}
          aria-label={title}
        >
          {verdict && (letters[verdict] ?? verdict.charAt(0))}
        </Link>
      </td>
    );
  };
  const rows = report.programs.length > 0 ? report.programs : [undefined];
  return (
    <div ref={grid} className="test-grid" role="group" aria-label="Tests by program" tabIndex={0} onKeyDown={move}>
      <table>
        <thead>
          <tr>
            <td />
            {groups.map(([kind, { length }]) => (
              <th key={kind} colSpan={length} scope="colgroup">
                <span>{kind}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((program) => (
            <tr key={program?.id ?? ''}>
              <th scope="row">{program && <Link href={href('programs', program.id)}>{program.id}</Link>}</th>
              {tests.map((test) => cell(test, program))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Details({ test, programs }: { test: TestEvidence; programs: ProgramEvidence[] }): ReactNode {
  const rows = programs.flatMap(({ id, outcomes }) => (outcomes[test.id] ? [{ id, ...outcomes[test.id]! }] : []));
  const aside = (
    <>
      <span className="quiet">
        {test.kind} · <code>{test.id}</code> · {counted(test.size, 'byte')}
      </span>
      {test.standing && <Mark word={test.standing} />}
    </>
  );
  return (
    <Panel title={test.label} aside={aside}>
      <TestFiles test={test} />
      <DataTable
        label="Verdicts"
        rows={rows}
        columns={[
          { title: 'Program', cell: ({ id }) => id },
          { title: 'Verdict', cell: ({ verdict }) => <Mark word={verdict} /> },
          numeric('CPU, ms', 'cpuMs', whole),
          numeric('Memory, kB', 'memoryKb', whole),
          { title: 'Output, if it failed', cell: ({ output }) => <pre className="source">{output}</pre> },
          { title: "The judge's message", cell: ({ message }) => message },
        ]}
      />
    </Panel>
  );
}

export function Tests(props: TabProps): ReactNode {
  const { tests, programs } = props.report;
  const isFailed = ({ id }: TestEvidence): boolean =>
    programs.some(({ outcomes }) => (outcomes[id]?.verdict ?? 'AC') !== 'AC');
  const named = tests.find(({ id }) => id === props.item);
  const current = named ?? tests.find(isFailed) ?? tests[0];
  if (!current) return <Empty title="There are no tests yet" />;
  const legend = (
    <span className="legend">
      <span className="cell AC" /> passed <span className="cell WA">W</span> wrong or crashed
      <span className="cell TLE">T</span> over a limit <span className="cell" /> not run
      <span className="cell AC untrusted" /> its answer blames nobody
    </span>
  );
  return (
    <>
      <Panel title="Tests by program" aside={legend}>
        <Grid {...props} current={current} />
      </Panel>
      {props.item && !named ? (
        <Empty title="That test left with an earlier suite" />
      ) : (
        <Details test={current} programs={programs} />
      )}
    </>
  );
}
