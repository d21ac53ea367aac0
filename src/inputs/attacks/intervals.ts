// Random intervals are long, and nearly all overlap.
import type { Dice } from '../generate/dice.ts';
import { aboveLeast, anyAmount, type Design, goldenRatio, type Pattern } from '../generate/patterns.ts';
import { type Plan, plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { add, type Int, least, partWay, subtract } from '../integers.ts';
import { type Choice, type Field, isRepeated, type Node, type Spec } from '../nodes.ts';

/** The patterns of the two ends, and of the other values of the repeats. */
type Layout = Record<'left' | 'right' | 'rest', Pattern | Design>;

const valuesIn = (spec: Spec): Field[] =>
  spec.fields.filter((field) => isRepeated(field, spec) && !field.role && !field.length);

/** The values whose lower bound is another one. */
function rightEnds(spec: Spec): Field[] {
  const values = valuesIn(spec);
  return values.filter(({ domain }) => values.some(({ slot }) => domain.low.slots.includes(slot)));
}

export const hasIntervals = (spec: Spec): boolean => rightEnds(spec).length > 0;

function laidOut(spec: Spec, layout: Layout): Map<Field | Choice, Pattern | Design> {
  const rights = rightEnds(spec);
  const isLeft = ({ slot }: Field): boolean => rights.some(({ domain }) => domain.low.slots.includes(slot));
  return new Map(
    valuesIn(spec).map((field) => [field, layout[rights.includes(field) ? 'right' : isLeft(field) ? 'left' : 'rest']]),
  );
}

export function* intervalPlans(spec: Spec, dice: Dice): Iterable<Plan> {
  if (!hasIntervals(spec)) return;
  const inward: Design = () => (low, high, index, count) => partWay(low, high, index / count / 2);
  const kinds: [string, left: Pattern | Design, right: Pattern | Design][] = [
    ['middling', 'random', aboveLeast(0.55 + 0.15 * dice.fraction())],
    ['nested', inward, 'reversed'],
    ['sliding', 'sorted', aboveLeast(0.5)],
    ['short', 'random', aboveLeast(0.1)],
  ];
  for (const [label, left, right] of kinds) {
    const patterns = laidOut(spec, { left, right, rest: 'scattered' });
    yield maximal(`${label} intervals`, { patternOf: (subject) => patterns.get(subject) });
  }
}

/** The options that have one of the fields, but for the last few rounds. */
function mostlyWith(fields: Field[], { options }: Choice): Design {
  const has = (node: Node): boolean => node.kind === 'line' && node.fields.some((field) => fields.includes(field));
  const wanted = options.flatMap((nodes, option) => (nodes.some(has) ? option : []));
  return (dice) => (low, high, index, count) =>
    wanted.length > 0 && index < 0.998 * count ? dice.oneOf(wanted) : dice.between(low, high);
}

/**
 * As many intervals as can be, whose ends leave no gap and form no clump, so that a tree over them has the most nodes.
 * Each overlaps about the square root of their number.
 */
export function* spreadPlans(dice: Dice, spec: Spec): Iterable<Plan> {
  let length: Int = 0;
  // It goes on from one repeat to the next, so that they fill each other's gaps.
  let place = dice.fraction();
  const left: Design = () => (low, high, _, count) => {
    length = partWay(0, subtract(high, low), 1 / Math.sqrt(2 * count));
    return partWay(low, subtract(high, length), (place = (place + goldenRatio) % 1));
  };
  const patterns = laidOut(spec, { left, right: () => (low, high) => least(high, add(low, length)), rest: 'sorted' });
  for (const choice of spec.choices) patterns.set(choice, mostlyWith(rightEnds(spec), choice));
  yield maximal('evenly spread intervals', { patternOf: (subject) => patterns.get(subject) });
}

/** Intervals that follow one another and, at the end of the range, start a new row. The other values tell the rows apart. */
function inRows(longest: number, widestGap: number): Layout {
  let [row, length] = [0, 0];
  const left: Design = (dice) => {
    let place = (row = 0);
    return (low, high) => {
      place += dice.below(widestGap);
      length = Math.min(anyAmount(dice, longest), anyAmount(dice, longest));
      if (place > subtract(high, low)) [row, place] = [row + 1, dice.below(widestGap)];
      const start = least(high, add(low, place));
      place += length + 1;
      return start;
    };
  };
  return {
    left,
    right: () => (low, high) => least(high, add(low, length)),
    rest: () => (low, high) => add(low, row % (Number(subtract(high, low)) + 1)),
  };
}

/** About enough intervals to cover a small square. */
export function* rowPlans(dice: Dice, spec: Spec): Iterable<Plan> {
  const counts = rightEnds(spec).flatMap(({ repeat }) => repeat!.count.slots);
  for (;;) {
    const [side, longest, widestGap] = [
      dice.oneOf([10, 20, 40, 40]),
      dice.oneOf([3, 7, 15]),
      dice.oneOf([3, 12, 12, 30]),
    ];
    const count = Math.ceil((side ** 2 * (2 + 2 * dice.fraction())) / (Math.sqrt(longest) + widestGap + 1));
    const patterns = laidOut(spec, inRows(longest, widestGap));
    yield plan('intervals in rows, medium', 'medium', [side, side], {
      cases: [1, 10],
      reach: side,
      scalarReach: side,
      scalarPattern: 'greatest',
      lengthOf: ({ slot }) => (counts.includes(slot) ? count : undefined),
      patternOf: (subject) => patterns.get(subject),
    });
  }
}
