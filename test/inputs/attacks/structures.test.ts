import { expect, test } from 'vitest';
import { numbersOf, specOf, take } from '../specs.ts';
import { attack } from './support.ts';

const linesOf = ({ text }) => text.trimEnd().split('\n').slice(1);
const repeated = (body, count = 1000) => specOf(`[ints: { n: [1, ${count}] }, { repeat: n, body: [${body}] }]`);

test('look-ups use only names that were defined, until near the end', () => {
  const name = '{ length: [1, 8], alphabet: a-z }';
  const spec = repeated(`oneOf: [[line: { new: ${name} }], [line: { old: ${name}, new: ${name} }]]`);
  const [input] = attack('look-ups', spec).inputs;
  const defined = new Set();
  const firstUnknown = linesOf(input).findIndex((line) => {
    const [made, used] = line.split(' ').reverse();
    const isUnknown = used !== undefined && !defined.has(used);
    defined.add(made);
    return isUnknown;
  });
  expect(firstUnknown).toBeGreaterThanOrEqual(900);
  expect(defined.size).toBeGreaterThan(800);
});

test('look-ups ask for the keys of an array, however wide their range', () => {
  const spec = specOf('[array: { length: 100, values: [1, 10^18] }, { repeat: 100, body: [ints: { x: [1, 10^18] }] }]');
  const [input] = attack('look-ups', spec).inputs;
  const keys = input.text.split('\n')[0].split(' ');
  expect(linesOf(input).filter((asked) => keys.includes(asked)).length).toBeGreaterThan(90);
});

test.each([
  ['two single values', '[ints: { a: [1, 100], b: [1, 100] }]'],
  ['integers and reals', '[array: { length: 9, values: [1, 9] }, array: { length: 9, values: [1, 9], decimals: 1 }]'],
])('%s are not looked up in each other', (_, yaml) => {
  expect(attack('look-ups', specOf(yaml))).toBeUndefined();
});

test('old versions are one line of changes, and then queries on the last of them', () => {
  const spec = repeated('oneOf: [[ints: { op: 0, from: [0, i-1] }], [ints: { op: 1, of: [0, i-1] }]]', 6);
  const [input] = attack('old versions', spec).inputs;
  expect(linesOf(input)).toEqual(['0 0', '0 1', '0 2', '1 3', '1 3', '1 3']);
});

test('intervals are nested or short, and what goes with them is distinct', () => {
  const spec = repeated('ints: { l: [1, 10^9], r: [l, 10^9], y: [1, 1000] }');
  const [, nested, , short] = take(attack('intervals', spec).inputs, 4).map((input) => linesOf(input).map(numbersOf));
  expect(nested.slice(1).every(([l, r], at) => l > nested[at][0] && r < nested[at][1])).toBe(true);
  expect(short.every(([l, r]) => r - l < 10)).toBe(true);
  expect(new Set(short.map(([, , y]) => y)).size).toBe(1000);
});

test('spread intervals have one length, no clump of ends, and hardly any other kind of round', () => {
  const spec = repeated('oneOf: [[ints: { op: 0, at: [1, 10^9] }], [ints: { op: 1, l: [1, 10^9], r: [l, 10^9] }]]');
  const [input] = attack('spread intervals', spec).inputs;
  const intervals = linesOf(input)
    .map(numbersOf)
    .filter(([op]) => op === 1);
  expect(intervals.length).toBeGreaterThanOrEqual(998);
  expect(new Set(intervals.map(([, l, r]) => r - l)).size).toBe(1);
  const lefts = intervals.map(([, l]) => l).sort((a, b) => a - b);
  expect(Math.min(...lefts.slice(1).map((l, at) => l - lefts[at]))).toBeGreaterThan(300_000);
});

test('intervals of one row never overlap, but some touch', () => {
  const spec = repeated('ints: { l: [1, 50], r: [l, 50], row: [1, 1000] }');
  const gaps = take(attack('rows of intervals', spec).inputs, 20).flatMap((input) => {
    const lines = linesOf(input).map(numbersOf);
    return lines.slice(1).flatMap(([l, , row], at) => (row === lines[at][2] ? l - lines[at][1] : []));
  });
  expect(Math.min(...gaps)).toBe(1);
});

test('a bulging polygon has a hull with many more corners than five, and a very flat one among them', () => {
  const spec = specOf('[{ repeat: 16, body: [ints: { x: [-10^9, 10^9], y: [-10^9, 10^9] }] }]');
  const cross = ([ax, ay], [bx, by], [cx, cy]) => (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
  const lengthOf = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);
  const turnsOf = (points) => {
    const after = (a) => points.find((b) => b !== a && points.every((c) => cross(a, b, c) >= 0));
    return points.filter(after).map((a) => {
      const [b, c] = [after(a), after(after(a))];
      return cross(a, b, c) / lengthOf(a, b) / lengthOf(b, c);
    });
  };
  const hulls = take(attack('figures', spec).inputs, 40)
    .filter(({ label, text }) => label.includes('polygon') && /\d{8}/.test(text))
    .map(({ text }) => turnsOf(text.trimEnd().split('\n').map(numbersOf)));
  expect(hulls.filter((turns) => turns.length > 6 && Math.min(...turns) < 0.03).length).toBeGreaterThan(
    hulls.length / 2,
  );
});

test('graphs come as a lollipop and with two hubs', () => {
  const spec = specOf('[ints: { n: [1, 300], m: [0, 900] }, graph: { nodes: n, edges: m, connected: true }]');
  const inputs = take(attack('degenerate graphs', spec).inputs, 8);
  const degreesOf = (name) => {
    const ends = numbersOf(inputs.find(({ label }) => label.startsWith(name)).text).slice(2);
    return Array.from({ length: 300 }, (_, vertex) => ends.filter((end) => end === vertex + 1).length);
  };
  expect(Math.min(...degreesOf('lollipop').slice(0, 30))).toBeGreaterThan(30);
  expect(degreesOf('lollipop').slice(40, -1)).toEqual(Array(259).fill(2));
  expect(degreesOf('two hubs').filter((degree) => degree > 290)).toHaveLength(2);
});

test('queries range at random over values of which one has a bare majority', () => {
  const spec = specOf(
    '[ints: { n: 5000 }, array: { length: n, values: [1, 10^9] }, { repeat: 1000, body: [ints: { at: [1, n] }] }]',
  );
  const [values, ...positions] = linesOf(take(attack('queries', spec).inputs, 1)[0]);
  expect(numbersOf(values).filter((value) => value === 1).length / 5000).toBeCloseTo(0.51, 1);
  expect(new Set(positions).size).toBeGreaterThan(850);
});

test('curves put every point on a circle', () => {
  const [input] = attack('curves', repeated('ints: { x: [-10^6, 10^6], y: [-10^6, 10^6] }')).inputs;
  const points = linesOf(input).map(numbersOf);
  expect(points.every(([x, y]) => Math.abs(Math.hypot(x, y) - 1e6) < 1)).toBe(true);
  expect(new Set(points.map(String)).size).toBeGreaterThan(990);
});

test('after its scouts, a structure comes at full size, first in the kind that was slowest', () => {
  const spec = repeated('ints: { l: [1, 10^9], r: [l, 10^9] }', 40_000);
  const seen = [];
  for (const input of attack('intervals', spec).inputs) {
    input.report({ cpuMs: input.label.startsWith('short') ? 50 : 5 });
    if (seen.push([input.label, linesOf(input).length === 40_000]) === 5) break;
  }
  expect(seen.map(([, isFull]) => isFull)).toEqual([false, false, false, false, true]);
  expect(seen[4][0]).toBe('short intervals, max');
});
