import type { ReactNode } from 'react';
import { percent } from '../../../lab/report/wording.ts';
import type { ProgressPoint } from '../../../projections/history/progress.ts';
import { significant } from '../format.ts';
import { useQuery } from '../location.ts';
import { Chart, type ChartProps, type Series } from '../parts/chart.tsx';
import { Choice, Panel } from '../parts/frame.tsx';
import { roleColours, roles } from '../parts/marks.tsx';

/** Points to either side. Fewer points than `fewestToSmooth` have no noise to hide a trend in. */
const reach = 4;
const fewestToSmooth = 24;

function smoothed(values: Series['values']): Series['values'] {
  return values.map((_, at) => {
    const near = values.slice(Math.max(0, at - reach), at + reach + 1).filter((value) => value !== null);
    return near.length === 0 ? null : near.reduce((sum, value) => sum + value, 0) / near.length;
  });
}

type Props = Pick<ChartProps, 'label' | 'range' | 'height'> & { progress: ProgressPoint[] };

function ProgressChart({ progress, series, ...rest }: Props & Pick<ChartProps, 'series' | 'format'>): ReactNode {
  const {
    values: { lines = 'smooth' },
    set,
  } = useQuery();
  const canSmooth = progress.length >= fewestToSmooth;
  const options = { smooth: 'Smoothed', raw: 'Raw' };
  const aside = canSmooth && (
    <Choice label="Lines" options={options} value={lines} onChange={(chosen) => set({ lines: chosen })} />
  );
  return (
    <Panel title={rest.label} aside={aside}>
      <Chart
        axis={{ name: 'runs', values: progress.map(({ runs }) => runs) }}
        series={
          canSmooth && lines === 'smooth' ? series.map((one) => ({ ...one, values: smoothed(one.values) })) : series
        }
        {...rest}
      />
    </Panel>
  );
}

export function RewardChart(props: Props): ReactNode {
  const series = roles.map((role) => ({
    name: role,
    colour: roleColours[role],
    values: props.progress.map(({ rewards }) => rewards[role]),
  }));
  return <ProgressChart {...props} series={series} format={(value) => significant(Number(value.toFixed(3)))} />;
}

export function PassRateChart(props: Props): ReactNode {
  const { progress } = props;
  const series = [
    { name: 'solved', colour: 'green', values: progress.map(({ solved }) => solved) },
    { name: 'first draft', colour: 'indigo', values: progress.map(({ passRate }) => passRate.withSkills) },
    { name: 'plain draft', colour: 'gray', values: progress.map(({ passRate }) => passRate.plain), isDashed: true },
  ];
  return <ProgressChart {...props} series={series} format={percent} range={[0, 1]} />;
}
