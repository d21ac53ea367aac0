import { type ReactNode, useEffect, useRef } from 'react';
import uPlot from 'uplot';
import { useAppearance } from '../appearance.ts';
import { whole } from '../format.ts';

export interface Series {
  name: string;
  /** The name of a colour scale. */
  colour: string;
  values: (number | null)[];
  isDashed?: boolean;
}

export interface ChartProps {
  label: string;
  axis: { name: string; values: number[] };
  series: Series[];
  format: (value: number) => string;
  range?: [number, number];
  /** For a value that holds until the next point. */
  isStepped?: boolean;
  height?: number;
}

function optionsOf(
  { axis, series, format, range, isStepped, height = 260 }: ChartProps,
  element: HTMLElement,
): uPlot.Options {
  const style = getComputedStyle(element);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const look = {
    stroke: colour('gray-11'),
    font: `12px ${style.fontFamily}`,
    grid: { stroke: colour('gray-a3'), width: 1 },
    ticks: { show: false },
  };
  const wholeSteps = [0, 1, 2, 3, 4, 5, 6, 7, 8].flatMap((power) => [1, 2, 5].map((step) => step * 10 ** power));
  return {
    width: element.clientWidth,
    height,
    scales: { x: { time: false }, y: range ? { range } : {} },
    axes: [
      { ...look, size: 24, space: 70, incrs: wholeSteps, label: axis.name, labelFont: look.font, labelSize: 18 },
      { ...look, size: 58, values: (_, ticks) => ticks.map(format) },
    ],
    series: [
      { label: axis.name, value: (_, value: number | null) => (value === null ? '' : whole(value)) },
      ...series.map(({ name, colour: scale, isDashed }): uPlot.Series => ({
        label: name,
        stroke: colour(`${scale}-9`),
        width: isDashed ? 1.5 : 2,
        dash: isDashed ? [5, 4] : undefined,
        spanGaps: true,
        points: { show: axis.values.length <= 24, fill: colour(`${scale}-9`) },
        paths: isStepped ? uPlot.paths.stepped?.({ align: 1 }) : undefined,
        value: (_, value: number | null) => (value === null ? '' : format(value)),
      })),
    ],
  };
}

export function Chart(props: ChartProps): ReactNode {
  const holder = useRef<HTMLElement>(null);
  const appearance = useAppearance();
  // Drawing anew drops the reader's zoom, so only other data may cause it.
  const drawn = JSON.stringify(props);
  useEffect(() => {
    const element = holder.current!;
    const data: uPlot.AlignedData = [props.axis.values, ...props.series.map(({ values }) => values)];
    const plot = new uPlot(optionsOf(props, element), data, element);
    const observer = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: plot.height }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plot.destroy();
    };
  }, [drawn, appearance]);
  return <figure ref={holder} className="chart" aria-label={props.label} />;
}
