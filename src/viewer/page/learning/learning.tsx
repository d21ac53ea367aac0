import type { ReactNode } from 'react';
import { counted } from '../../../counted.ts';
import type { Overview } from '../../../lab/overview.ts';
import { useAnswer } from '../data.ts';
import { whole } from '../format.ts';
import { useTitle } from '../location.ts';
import { Empty, Figures, Loaded, Tabs } from '../parts/frame.tsx';
import { Mark, roles } from '../parts/marks.tsx';
import { PassRateChart, RewardChart } from './progress-charts.tsx';
import { Refold } from './refold.tsx';
import { Items, Skills } from './tables.tsx';

const teachers = {
  'solvita train problems.jsonl': 'learns from a set of problems',
  'solvita simulate SET --home DIR': 'learns from simulated outcomes, without a model',
};

function Progress({ progress, graph, checkpoints, simulatedRuns }: Overview): ReactNode {
  return (
    <>
      <Figures
        figures={[
          [
            'Runs learned from',
            whole(progress.at(-1)?.runs ?? 0),
            simulatedRuns > 0 && `${whole(simulatedRuns)} simulated`,
          ],
          ['Past problems', whole(graph.problems), 'Q nodes'],
          ['Analyses', whole(graph.analyses), 'M nodes, of right programs'],
          ['Contrasts', whole(graph.contrasts), 'M nodes, of right and wrong'],
          [
            'Checkpoints',
            checkpoints.length,
            checkpoints
              .slice(-3)
              .map(({ name }) => name)
              .join(', '),
          ],
        ]}
      />
      {progress.length === 0 ? (
        <Empty title="No run has earned a reward yet" commands={teachers} />
      ) : (
        <div className="columns">
          <RewardChart label="Mean reward" progress={progress} height={400} />
          <PassRateChart label="Pass rate" progress={progress} height={400} />
        </div>
      )}
    </>
  );
}

function Learned({ overview, tab }: { overview: Overview; tab: string }): ReactNode {
  const { graph, settings, digest, simulatedRuns } = overview;
  const items = roles.flatMap((role) => overview.roles[role].items.map((item) => ({ ...item, role })));
  const [active, retired] = [items.filter((item) => !item.retired), items.filter((item) => item.retired)];
  if (items.length + graph.skills.length === 0)
    return <Empty title="Nothing has been learned yet" commands={teachers} />;
  const noneRetired = (
    <Empty title="No item has been retired">
      One can be, once its mean reward is below {settings.retireBelow} after {counted(settings.retireAfter, 'use')}.
    </Empty>
  );
  const tabs = [
    { name: 'Progress', view: <Progress {...overview} /> },
    { name: 'Skills', count: graph.skills.length, view: <Skills skills={graph.skills} /> },
    { name: 'Advice', count: active.length, view: <Items key="active" items={active} /> },
    { name: 'Retired', count: retired.length, view: retired.length > 0 ? <Items items={retired} /> : noneRetired },
    { name: 'Refold', view: <Refold {...overview} /> },
  ].map((entry) => ({ ...entry, href: `/learning/${entry.name.toLowerCase()}` }));
  const current = `/learning/${tab}`;
  return (
    <div className="stack">
      <div className="row">
        <h1>Learning</h1>
        {simulatedRuns > 0 && <Mark word="simulated" />}
        <span className="grow" />
        <span className="quiet" title={digest}>
          digest <code>{digest.slice(0, 12)}</code>
        </span>
      </div>
      <Tabs label="Parts of learning" tabs={tabs} current={current} />
      {tabs.find(({ href }) => href === current)?.view ?? <Empty title="There is no such view" />}
    </div>
  );
}

export function Learning({ tab = 'progress' }: { tab?: string }): ReactNode {
  useTitle('Learning');
  const asked = useAnswer<Overview>('/api/history/overview');
  return <Loaded from={asked}>{(overview) => <Learned overview={overview} tab={tab} />}</Loaded>;
}
