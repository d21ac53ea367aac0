import { clamp, compare, type Int, total } from '../integers.ts';
import { orderings } from '../list-rules.ts';
import { type Field, type ListRules, Misfit, type Scope } from '../nodes.ts';
import type { Dice } from './dice.ts';
import { drawParents, randomShape } from './graphs.ts';
import { mendBalance, mendCounts, mendEach, mendMatrix, mendSum, spreadApart, withoutRepeats } from './mend.ts';
import { narrowed, pickerOf, settle } from './patterns.ts';
import type { Plan } from './plan.ts';

/** The range to pick from. Of a long alphabet any few letters will do; a short one, or a list of words, is used whole. */
export function windowOf({ domain }: Field, low: Int, high: Int, reach: number): [Int, Int] {
  if (domain.kind === 'word' || (domain.kind === 'letter' && high < 4)) return [low, high];
  return narrowed(low, high, domain.kind === 'real' ? reach * Number(domain.parse('1')) : reach);
}

/** Values that keep to their bounds and, as a rule, to the list's other rules. The caller checks. */
export function drawList(
  field: Field,
  count: number,
  width: number | undefined,
  plan: Plan,
  scope: Scope,
  dice: Dice,
): Int[] {
  const { domain, varies, rules = {} } = field;
  if (count === 0) return [];
  if (rules.parents) return drawParents(count, rules.parents.root, plan.shape ?? randomShape(dice), dice);
  const boundsAt = (index: number): [Int, Int] => {
    scope.scalars[field.indexSlot] = index + 1;
    const bounds: [Int, Int] = [domain.low.evaluate(scope), domain.high.evaluate(scope)];
    if (bounds[0] > bounds[1]) throw new Misfit(`${field.name} has no possible value`);
    return bounds;
  };
  const [low, high] = boundsAt(count - 1);
  const forced = varies ? undefined : plan.valuesOf?.(field, count, low, high);
  if (forced) return rules.order ? arranged(forced, rules) : forced;

  const pattern = settle(plan.patternOf?.(field) ?? plan.pattern, dice);
  const reach = plan.reachOf?.(field) ?? plan.reach;
  const pick = pickerOf(pattern, dice);
  const isStrict = rules.distinct || field.set?.use === 'addsTo' || (rules.order && orderings[rules.order].gap > 0);
  const window = windowOf(field, low, high, reach + (isStrict ? count - 1 : 0));
  let values: Int[] = [];
  for (let index = 0; index < count; index++) {
    const bounds = varies ? windowOf(field, ...boundsAt(index), reach + count) : window;
    values.push(pick(bounds[0], bounds[1], index, count));
  }
  if (isStrict && !varies && rules.except !== undefined) values = withoutRepeats(values, rules.except);
  else if (isStrict && !varies)
    values = spreadApart(values, window, pattern === 'random' && !plan.enumerating ? dice : undefined);
  if (domain.kind === 'letter' && window[1] < high && !plan.enumerating && dice.below(2) === 0) {
    const shift = dice.below(Number(high) + 1);
    values = values.map((value) => (Number(value) + shift) % (Number(high) + 1));
  }

  // Counting through all lists meets those that keep the rules anyway.
  if (plan.enumerating && (rules.balanced || rules.each || rules.sum || rules.counts)) return values;
  if (rules.balanced) values = mendBalance(values, rules.balanced === true);
  if (rules.each) mendEach(field, values, boundsAt, isStrict === true, scope, dice);
  if (rules.sum)
    mendSum(
      values,
      clamp(total(values), rules.sum.low.evaluate(scope), rules.sum.high.evaluate(scope)),
      boundsAt,
      dice,
    );
  if (rules.counts) mendCounts(values, rules.counts, [low, high], scope, dice);
  if (width !== undefined && count === width * width) mendMatrix(values, width, rules);
  return rules.order ? arranged(values, rules) : values;
}

function arranged(values: Int[], { order }: ListRules): Int[] {
  return values.toSorted((a, b) => compare(a, b) * orderings[order!].direction);
}
