export type PlotPoint = {
  x: number;
  y: number;
  /** With both ends given, a band is drawn around the line. */
  low?: number;
  high?: number;
};
export type Series = { name: string; points: PlotPoint[] };
export type Plot = { title: string; xLabel: string; yLabel: string; series: Series[]; logX?: boolean };

type Axis = { ticks: number[]; place: (value: number) => number };

const frame = { left: 72, right: 690, top: 44, bottom: 330 };
const width = 720;
const legendTop = 388;
// Middle tones, which stand out against white and against black, so the picture needs no background.
const ink = '#7d8590';
const colours = ['#2f81f7', '#e8710a', '#1a9e6c', '#d6459c', '#9a6ff0', '#b8960c', '#e5484d', '#12a4b8'];

const escaped = (text: string): string => text.replaceAll(/[<>&"]/gu, (mark) => `&#${mark.codePointAt(0)};`);
const label = (value: number): string => String(Number(value.toPrecision(10)));
const text = (x: number, y: number, content: string, attributes = ''): string =>
  `<text x="${x.toFixed(1)}" y="${y.toFixed(1)}" ${attributes}>${escaped(content)}</text>`;

function extent(values: number[]): [number, number] {
  if (values.length === 0) return [0, 1];
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const margin = high - low > Math.abs(high) * 1e-9 ? 0 : Math.abs(high) / 10 || 1;
  return [low - margin, high + margin];
}

const wholeNumbers = (first: number, last: number): number[] =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

function linearAxis(values: number[], from: number, to: number): Axis {
  const [low, high] = extent(values);
  const decade = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = decade * ([1, 2, 5].find((factor) => (high - low) / (decade * factor) <= 6) ?? 10);
  const [first, last] = [Math.floor(low / step), Math.ceil(high / step)];
  return {
    ticks: wholeNumbers(first, last).map((index) => index * step),
    place: (value) => from + ((value / step - first) / (last - first)) * (to - from),
  };
}

function logAxis(values: number[], from: number, to: number): Axis {
  const [low, high] = extent(values.map((value) => Math.log10(value)));
  const [first, last] = [Math.floor(low), Math.ceil(high)];
  return {
    ticks: wholeNumbers(first, last).map((power) => 10 ** power),
    place: (value) => from + ((Math.log10(value) - first) / (last - first)) * (to - from),
  };
}

function drawSeries({ name, points }: Series, index: number, x: Axis, y: Axis): string[] {
  const colour = colours[index % colours.length];
  const at = (across: number, up: number): string => `${x.place(across).toFixed(1)},${y.place(up).toFixed(1)}`;
  const banded = points.filter((point) => point.low !== undefined && point.high !== undefined);
  const outline = [
    ...banded.map((point) => at(point.x, point.high ?? point.y)),
    ...banded.toReversed().map((point) => at(point.x, point.low ?? point.y)),
  ];
  const line = points.map((point) => at(point.x, point.y));
  const stroke = `fill="none" stroke="${colour}" stroke-linecap="round" stroke-linejoin="round"`;
  const [keyX, keyY] = [frame.left + (index % 2) * 310, legendTop + Math.floor(index / 2) * 20];
  return [
    ...(outline.length > 0 ? [`<polygon points="${outline.join(' ')}" fill="${colour}" fill-opacity="0.18"/>`] : []),
    `<polyline points="${line.join(' ')}" ${stroke} stroke-width="2"/>`,
    ...(line.length <= 30
      ? [`<path d="${line.map((spot) => `M${spot}h0`).join('')}" ${stroke} stroke-width="6"/>`]
      : []),
    `<path d="M${keyX},${keyY}h22" ${stroke} stroke-width="3"/>`,
    text(keyX + 30, keyY + 4, name),
  ];
}

/** A line plot as an SVG document. Points that an axis cannot show, such as 0 on a log axis, are left out. */
export function linePlot({ title, xLabel, yLabel, series, logX = false }: Plot): string {
  const drawable = ({ x, y }: PlotPoint): boolean => Number.isFinite(x) && Number.isFinite(y) && (!logX || x > 0);
  const lines = series.map(({ name, points }) => ({ name, points: points.filter((point) => drawable(point)) }));
  const points = lines.flatMap((line) => line.points);
  const across = points.map((point) => point.x);
  const up = points.flatMap((point) => [point.y, point.low ?? point.y, point.high ?? point.y]);
  const x = (logX ? logAxis : linearAxis)(across, frame.left, frame.right);
  const y = linearAxis(up, frame.bottom, frame.top);
  const height = legendTop + Math.ceil(lines.length / 2) * 20;
  const centred = 'text-anchor="middle"';
  const grid = [
    ...x.ticks.map((tick) => `M${x.place(tick).toFixed(1)},${frame.top}V${frame.bottom}`),
    ...y.ticks.map((tick) => `M${frame.left},${y.place(tick).toFixed(1)}H${frame.right}`),
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" height="${height}" role="img" font-family="system-ui, sans-serif" font-size="13" fill="${ink}">`,
    `<title>${escaped(title)}</title>`,
    text(frame.left, 24, title, 'font-size="16" font-weight="600"'),
    `<path d="${grid.join('')}" stroke="${ink}" stroke-opacity="0.25"/>`,
    ...x.ticks.map((tick) => text(x.place(tick), frame.bottom + 18, label(tick), centred)),
    ...y.ticks.map((tick) => text(frame.left - 8, y.place(tick) + 4, label(tick), 'text-anchor="end"')),
    text((frame.left + frame.right) / 2, frame.bottom + 38, xLabel, centred),
    text(-(frame.top + frame.bottom) / 2, 16, yLabel, `${centred} transform="rotate(-90)"`),
    ...lines.flatMap((line, index) => drawSeries(line, index, x, y)),
    '</svg>\n',
  ].join('\n');
}
