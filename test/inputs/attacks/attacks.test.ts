import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { attackInputs, bucketProbeSource } from '../../../src/inputs/attacks/attacks.ts';
import { validate } from '../../../src/inputs/validate.ts';
import { tempFolder } from '../../support/folders.ts';
import { catalogue, numbersOf, specOf, take } from '../specs.ts';
import { attack } from './support.ts';

const arrayOf = (length, high) =>
  specOf(`[{ ints: { n: [1, ${length}] } }, { array: { length: n, values: [1, ${high}] } }]`);

test.each(Object.keys(catalogue))('every attack on the spec %s gives valid inputs', (name) => {
  const spec = specOf(catalogue[name].yaml);
  const source = 'unordered_map<int, int> pivot; unsigned h = (h * 31 + c) % 1000000007;';
  for (const { route, inputs } of attackInputs(spec, {
    source,
    seed: 1,
    samples: [catalogue[name].valid],
    bucketCounts: [13, 29],
  })) {
    const some = take(inputs, 3);
    if (route !== 'antihash') expect(some.length).toBeGreaterThan(0);
    for (const { text } of some) expect(validate(spec, text)).toBeUndefined();
  }
});

test('attacks that cannot apply are left out', () => {
  const names = (spec, source) => attackInputs(spec, { source, seed: 1, bucketCounts: [13] }).map(({ name }) => name);
  const always = ['boundary', 'exhaustive', 'random', 'varied', 'mutation', 'overflow', 'maximal', 'worst case'];
  expect(names(arrayOf(200_000, 100), 'int main() { sort(a, a + n); } // no unordered_map')).toEqual([
    ...always,
    'inflation',
  ]);
  expect(names(specOf('[{ ints: { n: [1, 10^9] } }]'), 'unordered_map pivot; h = (h*31+c) % 1000000007')).toEqual(
    always.toSpliced(6, 0, 'thresholds'),
  );
});

test('aimed scouts come after a maximal input, by which their growth is judged', () => {
  const options = { source: 'int pivot;', seed: 1, bucketCounts: [] };
  const names = attackInputs(arrayOf(200_000, 100), options).map(({ name }) => name);
  expect(names.indexOf('quicksort killer')).toBeGreaterThan(names.indexOf('maximal'));
});

test('the exhaustive attack packs every small case, within the limits of the spec', () => {
  const spec = specOf(
    '[{ ints: { t: [1, 50] } }, { repeat: t, sum: { n: 100 }, body: [{ ints: { n: [1, 3] } }, { array: { length: n, values: [0, 2] } }] }]',
  );
  const inputs = [...attack('exhaustive', spec).inputs];
  const cases = inputs.flatMap(({ text }) =>
    text
      .trimEnd()
      .split('\n')
      .filter((_, line) => line > 0 && line % 2 === 0),
  );
  expect(new Set(cases).size).toBe(3 + 9 + 27);
  expect(cases).toHaveLength(39);
  expect(inputs.length).toBeLessThan(5);
});

test('the overflow attack starts with a short list of the greatest values', () => {
  const [{ text }] = attack('overflow', arrayOf(200_000, '10^9')).inputs;
  expect(text).toMatch(/^\d+\n(1000000000\s){5,10}$/);
});

test('a scout is a small input of the kind that it enlarges to, step by step up to the full size', () => {
  const sorted = take(attack('worst case', arrayOf(200_000, '10^9')).inputs, 2)[1];
  const [small, large] = [sorted, sorted.enlarge().enlarge()].map(({ text }) => numbersOf(text));
  expect(sorted.enlarge().enlarge().enlarge).toBeUndefined();
  expect(small[0]).toBeLessThan(30_000);
  expect(small[0]).toBeGreaterThan(15_000);
  expect(large[0]).toBe(200_000);
  for (const [, ...values] of [small, large])
    expect(values.every((value, at) => at === 0 || value > values[at - 1])).toBe(true);
});

test.each([
  ['a heap that keeps stale entries', (open) => open.sort((a, b) => b.distance - a.distance).pop()],
  ['a queue', (open) => open.shift()],
])('a search for shortest paths with %s is made quadratic', (_, next) => {
  const workOn = ([nodes, , source, ...numbers]) => {
    const edges = Array.from({ length: nodes + 1 }, () => []);
    for (let at = 0; at < numbers.length; at += 3) edges[numbers[at]].push(numbers.slice(at + 1, at + 3));
    const distances = edges.map((_, node) => (node === source ? 0 : Infinity));
    let work = 0;
    for (const open = [{ node: source, distance: 0 }]; open.length > 0;) {
      const { node } = next(open);
      work += edges[node].length;
      for (const [to, weight] of edges[node])
        if (distances[node] + weight < distances[to])
          open.push({ node: to, distance: (distances[to] = distances[node] + weight) });
    }
    return work;
  };
  const spec = specOf(
    '[ints: { n: [2, 500], m: [1, 1000], s: [1, n] }, graph: { nodes: n, edges: m, directed: true, weights: [1, 10^9] }]',
  );
  const works = [...attack('repeated relaxations', spec, { source: 'queue<int> open;' }).inputs].map(({ text }) =>
    workOn(numbersOf(text)),
  );
  expect(Math.max(...works)).toBeGreaterThan(50_000);
});

test('a search that never moves a queued vertex forward is made exponential', () => {
  const workOn = ([nodes, , source, ...numbers]) => {
    const edges = Array.from({ length: nodes + 1 }, () => []);
    for (let at = 0; at < numbers.length; at += 3) edges[numbers[at]].push(numbers.slice(at + 1, at + 3));
    const distances = edges.map((_, node) => (node === source ? 0 : Infinity));
    let work = 0;
    for (const open = [{ node: source, key: 0 }]; open.length > 0; work++) {
      const { node } = open.sort((a, b) => b.key - a.key).pop();
      for (const [to, weight] of edges[node].filter(([to, weight]) => distances[node] + weight < distances[to])) {
        distances[to] = distances[node] + weight;
        if (!open.some((entry) => entry.node === to)) open.push({ node: to, key: distances[to] });
      }
    }
    return work;
  };
  const spec = specOf(
    '[ints: { n: [2, 60], m: [1, 120], s: [1, n] }, graph: { nodes: n, edges: m, directed: true, weights: [0, 10^9] }]',
  );
  const { inputs } = attack('repeated relaxations', spec, { source: 'priority_queue<int> open;' });
  expect(Math.max(...[...inputs].map(({ text }) => workOn(numbersOf(text))))).toBeGreaterThan(2 ** 12);
});

const swap = (a, i, j) => ([a[i], a[j]] = [a[j], a[i]]);
const medianOfThree = (a, low, high) => [low, (low + high) >> 1, high].sort((i, j) => a[i] - a[j])[1];
const pivots = {
  first: (_, low) => low,
  last: (_, __, high) => high,
  middle: (_, low, high) => (low + high) >> 1,
  'upper middle': (_, low, high) => (low + high + 1) >> 1,
  'median of three': medianOfThree,
};
/** Each returns the end of the left part and the start of the right. */
const partitions = {
  'two-way': (a, low, high, at) => {
    const pivot = a[at];
    while (low <= high) {
      while (a[low] < pivot) low++;
      while (a[high] > pivot) high--;
      if (low <= high) swap(a, low++, high--);
    }
    return [high, low];
  },
  'one-way': (a, low, high, at) => {
    swap(a, at, high);
    for (let i = low; i < high; i++) if (a[i] < a[high]) swap(a, i, low++);
    swap(a, low, high);
    return [low - 1, low + 1];
  },
};

test.each(Object.keys(pivots).flatMap((pivot) => Object.keys(partitions).map((partition) => [pivot, partition])))(
  'a quicksort with the pivot %s and a %s scan is made quadratic by distinct values',
  (pivot, partition) => {
    const count = 5000;
    const workOn = (a) => {
      let work = 0;
      for (const parts = [[0, count - 1]]; parts.length > 0;) {
        const [low, high] = parts.pop();
        if (low >= high) continue;
        work += high - low;
        const [left, right] = partitions[partition](a, low, high, pivots[pivot](a, low, high));
        parts.push([low, left], [right, high]);
      }
      return work;
    };
    const spec = specOf(`[{ permutation: { length: ${count} } }]`);
    const { inputs } = attack('quicksort killer', spec, { source: 'while (a[i] < x) i++;' });
    expect([...inputs].some(({ text }) => workOn(numbersOf(text)) > count ** 2 / 5)).toBe(true);
  },
);

test('keys flood one bucket of the unordered_set of the compiler in use', async () => {
  const folder = tempFolder();
  const build = async (name: string, input: string): Promise<string> => {
    await execa('g++', ['-x', 'c++', '-', '-o', join(folder, name)], { input });
    return join(folder, name);
  };
  const probe = await build('probe', bucketProbeSource);
  const bucketCounts = numbersOf((await execa(probe)).stdout);
  const source = `#include <cstdio>
    #include <unordered_set>
    long long comparisons = 0;
    struct Equal { bool operator()(int a, int b) const { ++comparisons; return a == b; } };
    int main() {
      std::unordered_set<int, std::hash<int>, Equal> keys;
      int key;
      for (std::scanf("%*d"); std::scanf("%d", &key) == 1;) keys.insert(key);
      std::printf("%lld", comparisons);
    }`;
  const victim = await build('victim', source);
  for (const [high, least] of [
    ['10^9', 5_000_000],
    ['10^6', 1_500_000],
  ]) {
    const [{ text }] = attack('unordered_map collisions', arrayOf(6000, high), { source, bucketCounts }).inputs;
    expect(Number((await execa(victim, { input: text })).stdout)).toBeGreaterThan(least);
  }
});
