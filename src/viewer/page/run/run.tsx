import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { counted } from '../../../counted.ts';
import { costText, duration } from '../../../lab/report/wording.ts';
import type { RunReport } from '../../../lab/run-report.ts';
import type { ProblemResult } from '../../../projections/batch/results.ts';
import { addresses } from '../../addresses.ts';
import { exported, useAnswer } from '../data.ts';
import { capitalised, moment, tokensText, whole } from '../format.ts';
import { pathOf, useTitle } from '../location.ts';
import { Empty, Figures, Loaded, Notice, Tabs } from '../parts/frame.tsx';
import { Mark } from '../parts/marks.tsx';
import { Why } from '../why/why.tsx';
import { Calls } from './calls.tsx';
import { Hacks } from './hacks.tsx';
import { Problem } from './problem.tsx';
import { Programs } from './programs.tsx';
import type { TabProps } from './tab.ts';
import { Tests } from './tests.tsx';
import { Timeline } from './timeline.tsx';

const tabs = new Map<string, { View: (props: TabProps) => ReactNode; counts?: (report: RunReport) => unknown[] }>([
  ['timeline', { View: Timeline }],
  ['problem', { View: Problem }],
  ['programs', { View: Programs, counts: ({ programs }) => programs }],
  ['tests', { View: Tests, counts: ({ tests }) => tests }],
  ['hacks', { View: Hacks, counts: ({ hacks }) => hacks }],
  ['calls', { View: Calls, counts: ({ calls }) => calls }],
  ['why', { View: ({ report }) => <Why run={report.run} /> }],
]);

function Summary({ result }: RunReport): ReactNode {
  const { tests, tokens, cost, recorded, program } = result;
  const split = `${whole(tokens.prompt)} in, ${whole(tokens.completion)} out${cost ? `; cost ${costText(cost)}` : ''}`;
  const peak = `${whole(tests.slowestMs)} ms, ${Math.ceil(tests.peakMemoryKb / 1024)} MB`;
  return (
    <Figures
      figures={[
        [
          'Tests passed',
          program ? `${tests.passed} / ${tests.total}` : '–',
          `${tests.certified} certified by the Oracle`,
        ],
        ['Hacks', result.hacks, program && `${counted(result.attacksSurvived, 'attack input')} survived`],
        ['Repairs', result.repairs, program && `${result.finished ? 'result' : 'best so far'}: ${program.id}`],
        ['Model calls', result.calls, `${result.sequentialCalls} in sequence`],
        ['Tokens', recorded ? '–' : tokensText(tokens), recorded ? 'the replies are recorded' : split],
        ['Time', duration(result.seconds), program && `worst test: ${peak}`],
      ]}
    />
  );
}

function Caveats({ run, result: { stopped, finished, reasons } }: RunReport): ReactNode {
  if (stopped) {
    return (
      <Notice>
        {stopped.reason} To go on: <code>solvita resume {run}</code>
      </Notice>
    );
  }
  return finished && reasons.length > 0 && <Notice>{reasons.join('\n')}</Notice>;
}

function HiddenTests({ verdict, failedTest, message, excuse }: ProblemResult): ReactNode {
  return (
    <p>
      On the hidden tests: <Mark word={verdict ?? 'none'} />{' '}
      <span className="quiet">
        {failedTest && `${failedTest}: ${message}`} {excuse && `It does not count under the Oracle: ${excuse}`}
      </span>
    </p>
  );
}

export type RunPlace = { run: string; tab?: string; item?: string };

export function Run({ run, tab = 'timeline', item }: RunPlace): ReactNode {
  const asked = useAnswer<RunReport>(addresses.run(run));
  useTitle(asked.data?.title ?? run);
  const View = tabs.get(tab)?.View;
  const href = (...parts: string[]): string => pathOf('runs', run, ...parts);
  return (
    <Loaded from={asked}>
      {(report) => (
        <div className="stack">
          <div className="row">
            <h1>{report.title}</h1>
            <Mark word={report.status} />
            <span className="grow" />
            <span className="quiet">
              {report.goal} · <code>{report.run}</code> · {moment(report.startedAt)}
            </span>
            {report.batch && !exported && <Link href={pathOf('evaluations', report.batch)}>Its batch</Link>}
          </div>
          <Summary {...report} />
          <Caveats {...report} />
          {report.scored && <HiddenTests {...report.scored} />}
          <Tabs
            label="Parts of the run"
            current={href(tab)}
            tabs={[...tabs].map(([name, { counts }]) => ({
              name: capitalised(name),
              href: href(name),
              count: counts?.(report).length,
            }))}
          />
          {View ? <View {...{ report, item, href }} /> : <Empty title="A run has no such part" />}
        </div>
      )}
    </Loaded>
  );
}
