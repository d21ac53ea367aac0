import type { SettingsChanges } from '../../projections/networks/policies.ts';
import { linePlot, type PlotPoint, type Series } from '../plot.ts';

export interface Swept {
  label: string;
  changes: SettingsChanges;
}

export interface Measure<Result> {
  name: string;
  of(result: Result): Omit<PlotPoint, 'x'> | undefined;
}

export interface SweepLook<Result> {
  title: string;
  yLabel: string;
  measures: Measure<Result>[];
}

/** Measures against the swept setting, with a line for each combination of the others. With none, against the rows. */
export function sweepPlot<Result extends Swept>(
  results: Result[],
  setting: string | undefined,
  { title, yLabel, measures }: SweepLook<Result>,
): string {
  const lines = new Map<string, Series>();
  for (const [row, result] of results.entries()) {
    const values: Record<string, unknown> = { ...result.changes, ...result.changes.rewards };
    const x = setting === undefined ? row + 1 : Number(values[setting]);
    const others = setting === undefined ? '' : result.label.replace(`${setting}=${x}`, '').trim();
    for (const measure of measures) {
      const name = [measure.name, others].filter(Boolean).join(', ');
      if (!lines.has(name)) lines.set(name, { name, points: [] });
      const point = measure.of(result);
      if (point) lines.get(name)!.points.push({ x, ...point });
    }
  }
  const series = [...lines.values()].map(({ name, points }) => ({
    name,
    points: points.toSorted((one, other) => one.x - other.x),
  }));
  const across = series.flatMap(({ points }) => points.map(({ x }) => x));
  const logX = setting !== undefined && Math.min(...across) > 0 && Math.max(...across) >= 20 * Math.min(...across);
  return linePlot({ title, xLabel: setting ?? 'row of the table', yLabel, series, logX });
}
