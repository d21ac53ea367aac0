import { add, clamp, divide, greatest, type Int, least, subtract } from '../integers.ts';
import { type Expression, type Field, Misfit, type Scope } from '../nodes.ts';
import type { Dice } from './dice.ts';
import { edgeRange } from './graphs.ts';
import type { Plan, Wish } from './plan.ts';

export function drawSize(field: Field, [low, high]: [Int, Int], wish: Wish, plan: Plan, scope: Scope, dice: Dice): Int {
  const { graph } = field;
  if (graph?.nodes.slots.every((slot) => slot < field.slot)) {
    const nodes = Number(graph.nodes.evaluate(scope));
    const [fewest, most] = edgeRange(graph, nodes);
    [low, high] = [greatest(low, fewest), least(high, most)];
    if (low > high) throw new Misfit(`no such graph has ${nodes} vertices`);
    if (plan.density === 'sparse') wish = [nodes - 1, nodes - 1];
    else if (plan.density === 'dense') wish = [nodes * nodes, nodes * nodes];
    else if (!plan.enumerating) wish = [wish[0], wish[1] * 2];
  }
  const exact = plan.lengthOf?.(field);
  if (exact !== undefined) return clamp(exact, low, high);
  // Sizes with a high least value still vary.
  const top = wish[1] < low && wish[0] < wish[1] ? add(low, 2) : wish[1];
  return dice.between(clamp(wish[0], low, high), clamp(top, low, high));
}

/** The greatest value up to `wanted` at which `amount` stays within `limit`, taking it to grow with the value. */
export function underCeiling(
  field: Field,
  low: Int,
  wanted: Int,
  amount: Expression,
  limit: Int,
  plan: Plan,
  scope: Scope,
): Int {
  const later = amount.slots.filter((slot) => slot > field.slot);
  const fits = (value: Int): boolean => {
    scope.scalars[field.slot] = value;
    for (const slot of later) scope.scalars[slot] = plan.share === 'equal' ? value : 1;
    return amount.evaluate(scope) <= limit;
  };
  if (later.length > 0 && plan.share === 'last') return low;
  if (fits(wanted)) return wanted;
  let [good, bad] = [low, wanted];
  if (low < 0 && fits(0)) good = 0;
  if (limit > good && limit < bad && fits(limit) && !fits(add(limit, 1))) return limit;
  while (subtract(bad, good) > 1) {
    const middle = divide(add(good, bad), 2);
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
