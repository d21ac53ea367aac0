import type { ReactNode } from 'react';
import type { Replay } from '../../../lab/replay.ts';
import { percent } from '../../../lab/report/wording.ts';
import type { ProgressPoint } from '../../../projections/history/progress.ts';
import type { Pair } from '../../../projections/refold/difference.ts';
import { decimal, signed, whole } from '../format.ts';
import { type Column, DataTable } from '../parts/data-table.tsx';
import { Figures, Panel } from '../parts/frame.tsx';
import { Mark, RunLink, Signed, Tags } from '../parts/marks.tsx';
import { RewardChart } from './progress-charts.tsx';

function sideBySide<State extends { rank: number }, Row extends Pair<State>>(
  valueOf: (state: State) => number,
  format: (value: number) => string,
): Column<Row>[] {
  const side = (title: string, name: keyof Pair<State>): Column<Row> => ({
    title,
    isNumeric: true,
    cell: ({ [name]: state }: Pair<State>) => (state ? format(valueOf(state)) : '–'),
  });
  return [
    side('Live', 'before'),
    side('Refolded', 'after'),
    {
      title: 'Change',
      isNumeric: true,
      cell: ({ before, after }) => before && after && <Signed value={valueOf(after) - valueOf(before)} />,
    },
    { title: 'Rank', isNumeric: true, cell: ({ before, after }) => `${before?.rank ?? '–'} → ${after?.rank ?? '–'}` },
  ];
}

export function RefoldResult({ replay, live }: { replay: Replay; live: ProgressPoint[] }): ReactNode {
  const { label, routings, links, predictionError, progress, skills, items } = replay.results[0]!;
  // The two charts share a scale.
  const rewards = [...live, ...progress].flatMap((point) => Object.values(point.rewards).map((reward) => reward ?? 0));
  const range: [number, number] = [Math.min(0, ...rewards) - 0.05, Math.max(0, ...rewards) + 0.05];
  return (
    <>
      <Figures
        figures={[
          ['Events folded', whole(replay.events), label],
          [
            'Routings that would differ',
            whole(routings.differing),
            `of ${whole(routings.compared)}; ${percent(routings.share)} of their best skills`,
          ],
          ['Links that moved', whole(links.moved), `of ${whole(links.compared)}`],
          ["The bandits' error", predictionError === null ? '–' : decimal(predictionError), 'root mean square'],
        ]}
      />
      <p className="quiet">
        The choices stay the logged ones, so this is what they teach, and not how another policy would have fared. That
        is a question for <code>solvita estimate</code>. {replay.notes.join(' ')}
      </p>
      <div className="columns">
        <RewardChart label="Mean reward, live" progress={live} range={range} />
        <RewardChart label="Mean reward, refolded" progress={progress} range={range} />
        <Panel title="The standing of skills">
          <DataTable
            label="Refolded skills"
            rows={skills}
            pageSize={10}
            textOf={({ id }) => id}
            columns={[
              { title: 'Skill', cell: ({ id }) => id },
              ...sideBySide(({ standing }: { rank: number; standing: number }) => standing, decimal),
            ]}
          />
        </Panel>
        <Panel title="The bias of advice">
          <DataTable
            label="Refolded items"
            rows={items}
            pageSize={10}
            textOf={({ id, role }) => `${role} ${id}`}
            columns={[
              {
                title: 'Item',
                cell: ({ id, role, before, after }) => (
                  <>
                    <Mark word={role} /> {id}{' '}
                    {before?.retired !== after?.retired && <Mark word={after?.retired ? 'retired' : 'kept'} />}
                  </>
                ),
              },
              ...sideBySide(({ bias }: { rank: number; bias: number }) => bias, signed),
            ]}
          />
        </Panel>
      </div>
      {routings.largest.length > 0 && (
        <Panel title="The routings that would differ most">
          <DataTable
            label="Routings"
            rows={routings.largest}
            columns={[
              { title: 'Run', cell: ({ run }) => <RunLink run={run} view="why" /> },
              { title: 'Problem', cell: ({ problemId }) => problemId },
              { title: 'Would gain', cell: ({ gained }) => <Tags tags={gained} /> },
              { title: 'Would lose', cell: ({ lost }) => <Tags tags={lost} /> },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
