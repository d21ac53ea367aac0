import fc from 'fast-check';
import { expect, test } from 'vitest';
import { counted } from '../../src/counted.ts';
import { shrink } from '../../src/inputs/shrink.ts';
import { maximalInputs, suiteInputs } from '../../src/inputs/suite.ts';
import { validate } from '../../src/inputs/validate.ts';
import { seedOf } from '../../src/random.ts';
import { catalogue, numbersOf, specOf, take } from './specs.ts';

const never = { shouldStop: () => false };
const array = specOf('[{ ints: { n: [1, 200000] } }, { array: { length: n, values: [-10^9, 10^9] } }]');

async function counted(spec, text, fails) {
  let calls = 0;
  const smallest = await shrink(spec, text, async (candidate) => ++calls > 0 && fails(candidate), never);
  return { smallest, calls };
}

test.each(Object.keys(catalogue))(
  'every candidate is valid for the spec %s, and the result still fails',
  async (name) => {
    const spec = specOf(catalogue[name].yaml);
    await fc.assert(
      fc.asyncProperty(fc.nat(), fc.integer({ min: 2, max: 12 }), async (seed, count) => {
        const { text } = take(suiteInputs(spec, seed), count).at(-1);
        const fails = (candidate) => candidate === text || seedOf(candidate) % 3 === 0;
        const { smallest } = await counted(spec, text, (candidate) => {
          expect(validate(spec, candidate)).toBeUndefined();
          return fails(candidate);
        });
        expect(fails(smallest)).toBe(true);
      }),
      { numRuns: 5 },
    );
  },
);

test.each(Object.keys(catalogue))('a maximal input of the spec %s shrinks to a few lines', async (name) => {
  const spec = specOf(catalogue[name].yaml);
  const [{ text }] = maximalInputs(spec, 1);
  expect((await counted(spec, text, () => true)).smallest.length).toBeLessThan(40);
});

test('finds two numbers among 200,000 in few calls', async () => {
  const values = Array.from({ length: 200_000 }, (_, at) => at)
    .with(1234, -7)
    .with(170_001, -9);
  const { smallest, calls } = await counted(
    array,
    `200000\n${values.join(' ')}\n`,
    (text) => text.split('-').length > 2,
  );
  expect(smallest).toBe('2\n-1 -1\n');
  expect(calls).toBeLessThan(120);
});

test('gives up soon on an input that has to be long', async () => {
  const { smallest, calls } = await counted(array, `9000\n${'5 '.repeat(8999)}5\n`, (text) => parseInt(text) >= 5000);
  expect(smallest).toBe(`5000\n${'0 '.repeat(4999)}0\n`);
  expect(calls).toBeLessThan(250);
});

test('keeps the one case that fails, and lowers its values to round numbers', async () => {
  const spec = specOf('[{ ints: { t: [1, 100] } }, { repeat: t, body: [{ ints: { a: [1, 10^9], b: [1, 10^9] } }] }]');
  const overflows = (text) =>
    text
      .split('\n')
      .slice(1, -1)
      .map(numbersOf)
      .some(([a, b]) => a + b > 1.5e9);
  expect((await counted(spec, '3\n4 5\n999999937 1000000000\n6 7\n', overflows)).smallest).toBe(
    '1\n999999937 1000000000\n',
  );
  expect((await counted(spec, '3\n4 5\n98765 4321\n6 7\n', (text) => /\d{5}/.test(text))).smallest).toBe(
    '1\n10000 1\n',
  );
});

test('a tree stays a tree, and a graph loses vertices with their edges', async () => {
  const hasFork = (text) => {
    const ends = text
      .split('\n')
      .slice(1, -1)
      .flatMap((line) => numbersOf(line).slice(0, 2));
    return ends.some((end) => ends.filter((other) => other === end).length >= 3);
  };
  for (const [yaml, head] of [
    ['[{ ints: { n: [1, 200] } }, { tree: { nodes: n } }]', '4\n'],
    [catalogue.connectedGraph.yaml.replace('where: u < v', ''), '4 3\n'],
  ]) {
    const [{ text }] = maximalInputs(specOf(yaml), 1);
    expect((await counted(specOf(yaml), text, hasFork)).smallest.slice(0, head.length)).toBe(head);
  }
});

test('a query follows the element that it points at', async () => {
  const spec = specOf('[{ ints: { n: [1, 9] } }, { array: { length: n, values: [0, 9] } }, { ints: { p: [1, n] } }]');
  const pointsAtSeven = (text) => numbersOf(text)[numbersOf(text).at(-1)] === 7;
  expect((await counted(spec, '8\n1 2 3 4 5 7 6 8\n6\n', pointsAtSeven)).smallest).toBe('1\n7\n1\n');
});

test('stops when it is told to', async () => {
  let calls = 0;
  await shrink(array, '4\n5 6 7 8\n', async () => ++calls < 0, { shouldStop: () => calls >= 2 });
  expect(calls).toBe(2);
});

test('with no spec, counts are kept in step with what they count', async () => {
  const spec = specOf(
    '[{ ints: { t: [1, 9] } }, { repeat: t, body: [{ ints: { n: [1, 9] } }, { array: { length: n, values: [1, 99] } }] }]',
  );
  const fails = (text) => validate(spec, text) === undefined && text.includes('42');
  expect((await counted(undefined, '3\n2\n8 9\n5\n11 12 42 13 14\n1\n7\n', fails)).smallest).toBe('1\n1\n42\n');
});
