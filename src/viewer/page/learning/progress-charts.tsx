import type { ReactNode } from 'react';
import { percent } from '../../../lab/report/wording.ts';
import type { ProgressPoint } from '../../../projections/history/progress.ts';
import { significant } from '../format.ts';
import { Chart, type ChartProps } from '../parts/chart.tsx';
import { Panel } from '../parts/frame.tsx';
import { roleColours, roles } from '../parts/marks.tsx';

const axisOf = (progress: ProgressPoint[]): ChartProps['axis'] => ({
  name: 'runs',
  values: progress.map(({ runs }) => runs),
});

export function RewardChart(props: { title: string; progress: ProgressPoint[]; range?: [number, number] }): ReactNode {
  const { title, progress, range } = props;
  const series = roles.map((role) => ({
    name: role,
    colour: roleColours[role],
    values: progress.map(({ rewards }) => rewards[role]),
  }));
  return (
    <Panel title={title}>
      <Chart label={title} axis={axisOf(progress)} series={series} format={significant} range={range} />
    </Panel>
  );
}

export function PassRateChart({ progress }: { progress: ProgressPoint[] }): ReactNode {
  const series = [
    { name: 'solved', colour: 'green', values: progress.map(({ solved }) => solved) },
    { name: 'first draft', colour: 'indigo', values: progress.map(({ passRate }) => passRate.withSkills) },
    { name: 'plain draft', colour: 'gray', values: progress.map(({ passRate }) => passRate.plain), isDashed: true },
  ];
  return (
    <Panel title="Pass rate">
      <Chart label="Pass rate" axis={axisOf(progress)} series={series} format={percent} range={[0, 1]} />
    </Panel>
  );
}
