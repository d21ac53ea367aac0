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
