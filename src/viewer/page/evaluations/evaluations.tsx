import { Button, Checkbox } from '@radix-ui/themes';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { costText, duration, percent, span } from '../../../lab/report/wording.ts';
import type { BatchSummary } from '../../../projections/batch/summary.ts';
import { useAnswer } from '../data.ts';
import { moment, tokensText, whole } from '../format.ts';
import { pathOf, useTitle } from '../location.ts';
import { DataTable, numeric } from '../parts/data-table.tsx';
import { Empty, Loaded, Panel } from '../parts/frame.tsx';
import { Mark } from '../parts/marks.tsx';
import { IntervalBar } from './interval.tsx';

const commands = {
  'solvita eval problems.jsonl --name full': 'measures pass@1 on hidden tests',
  'solvita eval problems.jsonl --name single --single-pass': 'gives a baseline to compare it with',
};

function List({ batches }: { batches: BatchSummary[] }): ReactNode {
  const [, navigate] = useLocation();
  const [chosen, setChosen] = useState<string[]>([]);
  const toggle = (id: string): void =>
    setChosen(chosen.includes(id) ? chosen.filter((other) => other !== id) : [...chosen.slice(-1), id]);
  return (
    <div className="stack">
      <div className="row">
        <h1 className="grow">Evaluations</h1>
        <span className="quiet">Tick two, the baseline first.</span>
        <Button disabled={chosen.length < 2} onClick={() => navigate(pathOf('evaluations', ...chosen))}>
          Compare
        </Button>
      </div>
      <Panel>
        <DataTable
          label="Evaluations"
          rows={batches}
          textOf={({ batch, name, kind, sets }) => [batch, name, kind, ...sets].join(' ')}
          columns={[
            {
              title: 'Name',
              cell: ({ batch, name }) => (
                <span className="row">
                  <Checkbox
                    aria-label={`Compare ${name ?? batch}`}
                    checked={chosen.includes(batch)}
                    onCheckedChange={() => toggle(batch)}
                  />
                  <Link href={pathOf('evaluations', batch)}>{name ?? batch}</Link>
                </span>
              ),
            },
            { title: 'Command', cell: ({ kind }) => kind },
            { title: 'Status', cell: ({ status }) => <Mark word={status} /> },
            {
              title: 'Problems',
              isNumeric: true,
              cell: ({ problems, pending }) => `${whole(problems)} of ${whole(problems + pending)}`,
            },
            {
              title: 'pass@1',
              isNumeric: true,
              key: ({ passAt1 }) => passAt1 ?? -1,
              cell: ({ passAt1 }) => <strong>{percent(passAt1)}</strong>,
            },
            { title: '', cell: ({ passAt1, interval }) => <IntervalBar share={passAt1} interval={interval} /> },
            { title: '95% interval', cell: ({ interval }) => span(interval) },
            { title: 'Tokens', isNumeric: true, cell: ({ tokens }) => tokensText(tokens) },
            { title: 'Cost', isNumeric: true, cell: ({ cost }) => (cost ? costText(cost) : '–') },
            numeric('Time', 'seconds', duration),
            {
              title: 'Started',
              isNumeric: true,
              key: ({ startedAt }) => startedAt,
              cell: ({ startedAt }) => moment(startedAt),
            },
          ]}
        />
      </Panel>
    </div>
  );
}

export function Evaluations(): ReactNode {
  useTitle('Evaluations');
  return (
    <Loaded from={useAnswer<BatchSummary[]>('/api/batches')}>
      {(batches) =>
        batches.length === 0 ? <Empty title="No evaluations yet" commands={commands} /> : <List batches={batches} />
      }
    </Loaded>
  );
}
