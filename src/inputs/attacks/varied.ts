// Plans in which every field has a style of its own, for faults that need several things at once.
import type { Dice } from '../generate/dice.ts';
import { treeShapes } from '../generate/graphs.ts';
import { patternNames } from '../generate/patterns.ts';
import { most, type Plan, plan, type Wish } from '../generate/plan.ts';
import { hasUnlimitedCases, maximal } from '../generate/plans.ts';
import type { Field, Spec } from '../nodes.ts';

/** Drawn once, so that the plan gives the same kind of input at any size. */
function byField<Value>({ fields }: Spec, draw: (field: Field) => Value): (field: Field) => Value {
  const values = new Map(fields.map((field) => [field, draw(field)]));
  return (field) => values.get(field)!;
}

const textPatterns = ['random', 'skewed', 'skewed', 'palindrome', 'copies', 'nested', 'fibonacci'] as const;
const numberPatterns = ['random', 'random', 'random', 'skewed', 'any-magnitude'] as const;

function styles(spec: Spec, dice: Dice, reaches: number[]): Partial<Plan> {
  // Fields often have to meet, as a key does a query, so most share one reach.
  const shared = dice.oneOf(reaches);
  return {
    patternOf: byField(spec, ({ domain }) => {
      const usual = domain.kind === 'letter' ? textPatterns : numberPatterns;
      return dice.oneOf(dice.below(3) === 0 ? patternNames : usual);
    }),
    reachOf: byField(spec, () => (dice.below(3) > 0 ? shared : dice.oneOf(reaches))),
    shape: { tree: dice.oneOf(treeShapes), shuffled: dice.below(2) === 0, band: dice.oneOf([0, 0, 2, 4, 10]) },
    share: dice.oneOf(['equal', 'equal', 'first', 'last'] as const),
    favourite: dice.below(8),
  };
}

export function* variedPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  const sizes: [Plan['size'], lengths: Wish, cases: Wish][] = [
    ['small', [1, 4], [50, 500]],
    ['small', [3, 10], [20, 200]],
    ['small', [1, 16], [1, 50]],
    ['medium', [10, 60], [1, 20]],
  ];
  for (let round = 0; ; round++) {
    const [size, lengths, cases] =
      round % 25 === 24 ? (['medium', [100, 600], [1, 2]] satisfies (typeof sizes)[0]) : dice.oneOf(sizes);
    const reaches = [1, 2, 4, 10, 30, 100, 1000, Infinity, Infinity, Infinity];
    yield plan(`varied, ${size}`, size, lengths, { ...styles(spec, dice, reaches), cases });
  }
}

export function* variedMaximalPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  for (;;) {
    const length = byField(spec, () => (dice.below(5) > 0 ? undefined : dice.oneOf([1, 2, 20, 400])));
    yield maximal('varied', {
      ...styles(spec, dice, [1, 30, 1000, Infinity, Infinity, Infinity]),
      cases: hasUnlimitedCases(spec) ? most : dice.oneOf<Wish>([[1, 1], [1, 1], [2, 300], most]),
      lengthOf: (field) => (field.role === 'cases' ? undefined : length(field)),
    });
  }
}
