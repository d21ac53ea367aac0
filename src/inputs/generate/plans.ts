import type { Spec } from '../nodes.ts';
import type { Dice } from './dice.ts';
import { type Shape, treeShapes } from './graphs.ts';
import type { Pattern } from './patterns.ts';
import { most, type Plan, plan, type Wish } from './plan.ts';

export const tiny: Wish = [1, 4];
export const small: Wish = [4, 9];
const medium: Wish = [15, 60];

export const hasGraph = (spec: Spec): boolean =>
  spec.repeats.some(({ graph }) => graph) || spec.fields.some(({ rules }) => rules?.parents);

/** With no limit on a sum, the largest input has the most cases, each of the largest size. */
export const hasUnlimitedCases = (spec: Spec): boolean => spec.cases?.budgets.length === 0;

/** Small values too: what a brute force can do depends on them as much as on lengths. */
export function modest(
  label: string,
  size: Plan['size'],
  lengths: Plan['lengths'],
  dice: Dice,
  rest: Partial<Plan> = {},
): Plan {
  const [reach, scalarReach] =
    size === 'tiny'
      ? [dice.oneOf([1, 2, 3, 5]), dice.oneOf([3, 5, 8])]
      : [dice.oneOf([2, 4, 9, 20]), dice.oneOf([6, 12, 30])];
  return plan(`${label}, ${size}`, size, lengths, { reach, scalarReach, share: 'equal', ...rest });
}

const shapely: Pattern[] = [
  'all-equal',
  'sorted',
  'reversed',
  'alternating',
  'few-values',
  'one-apart',
  'peak',
  'periodic',
];
const wide: Pattern[] = ['greatest', 'least', 'random', 'extremes', 'near-greatest', 'powers-of-two', 'any-magnitude'];

/** An endless mix in rounds of 12, of which 9 have small values. */
export function* suitePlans(spec: Spec, dice: Dice): Iterable<Plan> {
  yield plan('least, tiny', 'tiny', [0, 0], { reach: 0, scalarReach: 0 });
  const graphs = hasGraph(spec);
  const several: Partial<Plan> = { cases: [2, 5] };
  for (let round = 0; ; round++) {
    const turn = <Item>(items: Item[], offset = 0): Item => items[(2 * round + offset) % items.length]!;
    const patterned = (offset: number): Plan => {
      const pattern = turn(shapely, offset);
      if (!graphs) return modest(pattern, 'small', small, dice, { pattern });
      const shape: Shape = { tree: turn(treeShapes, offset + 1), shuffled: dice.below(2) === 0 };
      return modest(`${shape.tree}, ${pattern}`, 'small', small, dice, {
        pattern,
        shape,
        density: dice.oneOf(['sparse', 'sparse', 'dense']),
      });
    };
    const extreme = (offset: number): Plan => {
      const pattern = turn(wide, offset);
      const scalarReach = offset === 0 ? Infinity : dice.oneOf([12, Infinity]);
      return plan(`${pattern} values, small`, 'small', [2, 8], { pattern, scalarPattern: pattern, scalarReach });
    };
    yield modest('random', 'tiny', tiny, dice, several);
    yield modest('random', 'small', small, dice);
    yield patterned(0);
    yield modest(spec.cases ? 'many cases' : 'random', 'tiny', [1, 5], dice, { cases: [30, 100] });
    yield extreme(0);
    yield modest('mixed', 'small', [1, 9], dice, { cases: [5, 20], pattern: 'mixed' });
    yield modest('boundary', 'tiny', [0, 3], dice, { ...several, pattern: 'boundary', scalarPattern: 'boundary' });
    yield patterned(1);
    yield modest('random', 'medium', medium, dice, {
      reach: dice.oneOf([3, 30, 100]),
      scalarReach: dice.oneOf([60, 300, 1000]),
    });
    yield extreme(1);
    yield modest('random', 'small', [5, 10], dice, { ...several, scalarReach: 20 + 10 * round });
    yield plan('boundary values, tiny', 'tiny', tiny, { ...several, pattern: 'boundary', scalarPattern: 'boundary' });
  }
}

export function maximal(label: string, rest: Partial<Plan> = {}): Plan {
  return plan(`${label}, max`, 'max', most, { scalarPattern: 'greatest', share: 'equal', ...rest });
}

export const maximalShape = (tree: Shape['tree'], shuffled: boolean, rest: Partial<Plan> = {}): Plan =>
  maximal(shuffled ? `shuffled ${tree}` : tree, { shape: { tree, shuffled }, ...rest });

/** The most telling first. */
export function* maximalPlans(spec: Spec): Iterable<Plan> {
  const mostCases = maximal('most cases', { cases: most, scalarPattern: 'near-greatest' });
  if (hasUnlimitedCases(spec)) yield mostCases;
  yield maximal('random', { shape: { tree: 'random', shuffled: true } });
  if (hasGraph(spec)) {
    yield maximalShape('path', false, { pattern: 'greatest', density: 'sparse' });
    yield maximalShape('star', true);
  }
  yield maximal('greatest values', { pattern: 'greatest', share: 'first' });
  if (spec.cases && !hasUnlimitedCases(spec)) yield mostCases;
  yield maximal('least values', { pattern: 'least', scalarPattern: 'random', share: 'last' });
  yield maximal('sorted', { pattern: 'sorted', scalarPattern: 'random' });
  yield maximal('few values', { reach: 1, scalarPattern: 'any-magnitude' });
}
