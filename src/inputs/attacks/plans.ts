import type { Dice } from '../generate/dice.ts';
import { type Shape, treeShapes } from '../generate/graphs.ts';
import { patternNames } from '../generate/patterns.ts';
import { most, type Plan, plan, type Wish } from '../generate/plan.ts';
import { hasUnlimitedCases, maximal, maximalShape, modest, small, tiny } from '../generate/plans.ts';
import type { Field, Spec } from '../nodes.ts';

const many: Wish = [40, 200];

export function* boundaryPlans(dice: Dice): Iterable<Plan> {
  const ends = ['least', 'greatest'] as const;
  for (const length of [0, 2, 3])
    for (const scalarPattern of ends)
      for (const pattern of ends) yield modest('boundary', 'tiny', [length, length], dice, { pattern, scalarPattern });
  for (let round = 0; round < 12; round++) {
    const rest: Partial<Plan> = {
      cases: many,
      pattern: round % 2 === 0 ? 'boundary' : 'mixed',
      scalarPattern: 'boundary',
    };
    yield modest('boundary', 'small', round % 3 === 0 ? small : [0, 3], dice, rest);
    yield plan('boundary values, tiny', 'tiny', [0, 3], { ...rest, cases: [1, 20] });
  }
}

export function* randomPlans(dice: Dice): Iterable<Plan> {
  for (let round = 0; ; round++) {
    const rest: Partial<Plan> = { cases: round < 2 ? [1, 5] : many, pattern: round % 3 === 2 ? 'mixed' : 'random' };
    yield modest('random', 'tiny', [1, 5], dice, rest);
    yield modest('random', 'small', [4, 10], dice, rest);
    const sparse = dice.oneOf([30, 1000]);
    yield modest('many zeros', 'small', [2, 12], dice, {
      ...rest,
      pattern: 'sparse',
      scalarPattern: 'sparse',
      reach: sparse,
      scalarReach: sparse,
    });
    const reach = dice.oneOf([2, 10, 100, 1000, 10 * (round + 1)]);
    if (round % 2 === 0) yield modest('random', 'small', [2, 12], dice, { ...rest, reach, scalarReach: reach });
    else if (round % 4 === 1)
      yield modest('random', 'medium', [12, 100], dice, {
        pattern: rest.pattern,
        cases: [1, 10],
        reach,
        scalarReach: 5 * reach,
      });
    else
      yield plan('wide values, small', 'small', [1, 10], {
        cases: [1, 30],
        pattern: 'mixed',
        scalarPattern: 'mixed',
        scalarReach: dice.oneOf([20, Infinity]),
      });
  }
}

export function* overflowPlans(): Iterable<Plan> {
  const extremes = [
    'greatest',
    'least',
    'near-greatest',
    'extremes',
    'random',
    'alternating',
    'powers-of-two',
    'any-magnitude',
    'near-squares',
  ] as const;
  const sizes: [Plan['size'], Wish][] = [
    ['small', [5, 10]],
    ['small', [2, 4]],
    ['medium', [40, 100]],
    ['medium', [1000, 3000]],
  ];
  for (const [round, [size, lengths]] of sizes.entries()) {
    for (const pattern of round < 2 ? extremes : extremes.slice(0, 4)) {
      const label = `${pattern} values, ${size}`;
      const rest: Partial<Plan> = { pattern, cases: size === 'small' ? [1, 10] : [1, 1], share: 'equal' };
      yield plan(label, size, lengths, { ...rest, scalarPattern: pattern === 'least' ? 'greatest' : pattern });
      yield plan(label, size, lengths, { ...rest, scalarReach: 10 });
    }
  }
}

const casesAtMost = (spec: Spec): Wish => (hasUnlimitedCases(spec) ? most : [1, 1]);

/** Tried at full size. The first goes to the sanitizers too, since it has the largest sums, indexes and depths. */
export function* fullSizePlans(spec: Spec): Iterable<Plan> {
  yield maximal('greatest', { pattern: 'greatest', shape: { tree: 'path', shuffled: false } });
  yield maximal('random', { cases: casesAtMost(spec) });
  yield* stressPlans(spec);
}

/** Positions, whose bounds name a size, stay random, so that queries range over values with a pattern. */
export function* queryPlans(dice: Dice, spec: Spec): Iterable<Plan> {
  for (;;)
    for (const pattern of ['bare-majority', 'runs', 'walk', dice.oneOf(patternNames)] as const)
      yield maximal(pattern, {
        cases: casesAtMost(spec),
        patternOf: (subject) => ('domain' in subject && subject.domain.high.slots.length === 0 ? pattern : 'random'),
      });
}

export function* stressPlans(spec: Spec): Iterable<Plan> {
  const cases = casesAtMost(spec);
  for (const pattern of [
    'least',
    'sorted',
    'reversed',
    'alternating',
    'one-apart',
    'peak',
    'primes',
    'many-divisors',
  ] as const) {
    const scalarPattern =
      pattern === 'least' || pattern === 'sorted'
        ? 'random'
        : pattern === 'primes' || pattern === 'many-divisors'
          ? pattern
          : 'greatest';
    yield maximal(pattern, { cases, pattern, scalarPattern });
  }
  for (const pattern of ['bare-majority', 'runs', 'walk'] as const) yield maximal(pattern, { cases, pattern });
  const isLeftEnd = ({ slot, role }: Field): boolean =>
    !role && spec.fields.some(({ domain }) => domain.low.slots.includes(slot));
  yield maximal('widest queries', {
    scalarOf: (field) => (isLeftEnd(field) ? -Infinity : undefined),
    pattern: 'near-greatest',
  });
  yield maximal('all-equal', { pattern: 'all-equal', scalarPattern: 'least' });
  yield maximal('least parameters', { scalarPattern: 'least', share: 'last' });
  yield maximal('mixed', { pattern: 'mixed', scalarPattern: 'random', share: 'first' });
}

/** For each vertex of a path, the earlier vertices but the last that it is also joined to. */
const extraEdges = {
  lollipop: (vertex) => Array.from({ length: vertex - 1 }, (_, other) => other),
  'two hubs': (vertex) => [0, 1].slice(0, vertex - 1),
  lattice: (vertex, nodes) => [vertex - Math.max(2, Math.floor(Math.sqrt(nodes)))].filter((other) => other >= 0),
} satisfies Record<string, (vertex: number, nodes: number) => number[]>;

/** The path takes at most two thirds of the edges, unless the graph must be connected. */
const withPath =
  (extra: (vertex: number, nodes: number) => number[]): Shape['first'] =>
  (nodes, count, isConnected) => {
    const length = isConnected ? nodes : Math.min(nodes, Math.floor((2 * count) / 3));
    const ends: number[] = [];
    for (let vertex = 1; vertex < length; vertex++) ends.push(vertex - 1, vertex);
    for (let vertex = 2; vertex < length && ends.length < 2 * count; vertex++)
      for (const other of extra(vertex, length)) ends.push(other, vertex);
    return ends.slice(0, 2 * count);
  };

export function* shapePlans(dice: Dice): Iterable<Plan> {
  yield maximalShape('path', false, { density: 'sparse' });
  yield maximalShape('star', false, { density: 'sparse' });
  yield maximal('band', { shape: { tree: 'path', shuffled: false, band: 3 } });
  const nodes = 700;
  yield plan('complete, max', 'max', [nodes, nodes], { density: 'dense' });
  for (const [label, extra] of Object.entries(extraEdges))
    yield maximal(label, { shape: { tree: 'path', shuffled: false, first: withPath(extra) } });
  for (const tree of treeShapes.slice(1))
    yield maximalShape(tree, true, { pattern: tree === 'path' ? 'greatest' : 'random' });
  yield maximalShape('path', false, { pattern: 'reversed' });
  for (const tree of treeShapes)
    for (const density of ['sparse', 'dense', undefined] as const)
      yield modest(tree, 'small', [3, 9], dice, {
        shape: { tree, shuffled: density !== 'dense' },
        density,
        cases: [1, 30],
      });
}

/** In a uniform grid, walls cut nearly every route. Where one letter prevails, routes are long and winding. */
export function* mazePlans(dice: Dice): Iterable<Plan> {
  for (;;) {
    yield modest('one letter prevails', 'small', [4, 10], dice, { pattern: 'skewed', cases: many });
    yield modest('one letter prevails', 'medium', [10, 40], dice, { pattern: 'skewed', cases: [1, 10] });
  }
}

export function* leftoverPlans(dice: Dice): Iterable<Plan> {
  const falling = (testCase: number): Wish => (testCase % 2 === 0 ? small : tiny);
  for (let round = 0; round < 8; round++) {
    const pattern = round % 2 === 0 ? 'random' : 'mixed';
    yield modest('long and short cases', 'small', falling, dice, { cases: round < 2 ? [2, 4] : many, pattern });
    if (round === 1) yield maximal('most cases', { cases: most, scalarPattern: 'random' });
    if (round === 2) yield plan('most cases, all tiny', 'max', tiny, { cases: most, reach: 5, scalarReach: 5 });
  }
  yield modest('a long case first', 'medium', (testCase) => (testCase === 0 ? [100, 300] : tiny), dice, {
    cases: [5, 20],
  });
}
