import { Button, TextField } from '@radix-ui/themes';
import type { ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { percent } from '../../../lab/report/wording.ts';
import type { Explanation } from '../../../lab/why.ts';
import type { AdviceStory } from '../../../lab/why/advice.ts';
import { addresses } from '../../addresses.ts';
import { useAnswer } from '../data.ts';
import { pathOf, useQuery, useTitle } from '../location.ts';
import { DataTable, signedColumn } from '../parts/data-table.tsx';
import { Choice, Empty, Loaded, Panel } from '../parts/frame.tsx';
import { Mark } from '../parts/marks.tsx';
import { Routing } from './routing.tsx';
import { WeightLink } from './weight-dialog.tsx';

function Advice({ stories }: { stories: AdviceStory[] }): ReactNode {
  const rows = stories.flatMap((story) =>
    story.items.flatMap((item) => (item.draw === null ? [] : { ...story, ...item })),
  );
  return (
    <Panel title="The advice, families and routes that were drawn">
      <DataTable
        label="Advice"
        rows={rows}
        columns={[
          { title: 'Role', cell: ({ role, draw }) => draw === 1 && <Mark word={role} /> },
          { title: 'Choice', cell: ({ choice, draw }) => draw === 1 && <span className="unbroken">{choice}</span> },
          {
            title: 'Item',
            cell: ({ id, role, networks, explored }) => (
              <span className="unbroken">
                <WeightLink weight={{ of: 'item', role, item: id }} networks={networks}>
                  {id}
                </WeightLink>{' '}
                {explored && <Mark word="explored" />}
              </span>
            ),
          },
          { title: 'Text', cell: ({ text }) => <span className="quiet">{text}</span> },
          { ...signedColumn('Score', 'score'), key: undefined },
          { title: 'Chance', isNumeric: true, cell: ({ drawProbability }) => percent(drawProbability) },
        ]}
      />
    </Panel>
  );
}

function Choices({ run, routings, advice }: Explanation): ReactNode {
  const { values, set } = useQuery();
  const routing = routings.find(({ choice }) => choice === values.routing) ?? routings[0];
  if (!routing && advice.length === 0) return <Empty title="The run has made no choice" />;
  return (
    <>
      {routings.length > 1 && (
        <div>
          <Choice
            label="Routing"
            options={Object.fromEntries(routings.map(({ choice }) => [choice, choice]))}
            value={routing!.choice}
            onChange={(choice) => set({ routing: choice })}
          />
        </div>
      )}
      {routing && <Routing run={run} routing={routing} />}
      {advice.length > 0 && <Advice stories={advice} />}
    </>
  );
}

/** As a tab of a run. */
export function Why({ run }: { run: string }): ReactNode {
  return <Loaded from={useAnswer<Explanation>(addresses.why(run))}>{(answer) => <Choices {...answer} />}</Loaded>;
}

/** As a view of its own, which takes simulated runs too. */
export function WhyPage({ run }: { run: string }): ReactNode {
  const [, navigate] = useLocation();
  const { data, error } = useAnswer<Explanation>(addresses.why(run));
  useTitle(`Why: ${data?.problemId ?? run}`);
  if (error?.name === 'UsageError' && run === 'last') {
    const commands = {
      'solvita solve problem.md': 'routes skills and advice',
      'solvita simulate SET --home DIR': 'does so without a model',
    };
    return <Empty title="No run has made a choice yet" commands={commands} />;
  }
  return (
    <div className="stack">
      <div className="row">
        <h1>Why{data && `: ${data.problemId}`}</h1>
        {data?.simulated ? (
          <Mark word="simulated" />
        ) : (
          data && <Link href={pathOf('runs', data.run)}>Open the run</Link>
        )}
        <code className="quiet grow">{data?.run}</code>
        <form className="row" action={(form) => navigate(pathOf('why', (form.get('run') as string).trim()))}>
          <TextField.Root name="run" aria-label="Another run" placeholder="a run's or a problem's id" />
          <Button variant="soft">Explain</Button>
        </form>
      </div>
      <Why run={run} />
    </div>
  );
}
