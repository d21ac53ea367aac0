import { expect, test } from 'vitest';
import { linePlot, type PlotPoint } from '../../src/lab/plot.ts';

const plot = (points: PlotPoint[], logX = false) =>
  linePlot({ title: '<script>', xLabel: 'x', yLabel: 'y', series: [{ name: 'a & b', points }], logX });

test('a log axis spaces powers evenly and leaves out 0', () => {
  const svg = plot(
    [0, 1, 10, 100].map((x) => ({ x, y: x, low: x - 1, high: x + 1 })),
    true,
  );
  const across = /<polyline points="([^"]*)"/.exec(svg)![1].split(' ').map(parseFloat);
  expect(across).toHaveLength(3);
  expect(across[1] - across[0]).toBeCloseTo(across[2] - across[1]);
  expect(/<polygon points="([^"]*)"/.exec(svg)![1].split(' ')).toHaveLength(6);
});

test.each([
  [[]],
  [[{ x: 0, y: 0 }]],
  [
    [
      { x: 1, y: NaN },
      { x: 2, y: 5 },
      { x: 3, y: 5 },
    ],
  ],
])('%j gives a sound picture, and text stays text', (points) => {
  for (const logX of [false, true]) expect(plot(points, logX)).not.toMatch(/NaN|Infinity|<script|a & b/);
});
