import { add, clamp, divide, greatest, type Int, least, subtract } from '../integers.ts';
import { type Expression, type Field, Misfit } from '../nodes.ts';
import { edgeRange } from './graphs.ts';
import type { Progress } from './progress.ts';

/** A length, or a value that decides one: as planned, as far as the spec's limits and ours allow. */
export function drawSize(field: Field, low: Int, high: Int, progress: Progress): Int {
  const { plan, dice, frames, failures } = progress;
  const lengths = typeof plan.lengths === 'function' ? plan.lengths(frames[0]?.index ?? 0) : plan.lengths;
  let wish = field.role === 'cases' ? plan.cases : lengths;
  const { graph } = field;
  if (graph?.nodes.slots.every((slot) => slot < field.slot)) {
    const nodes = Number(graph.nodes.evaluate(progress.scope));
    const [fewest, most] = edgeRange(graph, nodes);
    [low, high] = [greatest(low, fewest), least(high, most)];
    if (low > high) throw new Misfit(`no such graph has ${nodes} vertices`);
    if (plan.density === 'sparse') wish = [nodes - 1, nodes - 1];
    else if (plan.density === 'dense') wish = [nodes * nodes, nodes * nodes];
    else if (!plan.enumerating) wish = [wish[0], wish[1] * 2];
  }
  const share = progress.room / progress.roundsLeft() / (frames.length > 0 ? 1.25 : 1);
  const affordable = clamp(Math.min(progress.sizeCap, Math.floor(share)), low, high);
  progress.isScaledDown ||= affordable < high && affordable < wish[1];
  // Sizes with a high least value still vary.
  const top = wish[1] < low && wish[0] < wish[1] ? add(low, 2) : wish[1];
  let size = plan.lengthOf?.(field) ?? dice.between(clamp(wish[0], low, affordable), clamp(top, low, affordable));
  size = underCeilings(field, low, clamp(size, low, high), progress);
  if (failures > 0) {
    const step = failures < 12 ? failures : Math.max(failures >> 1, Math.floor(Number(size) * dice.fraction()));
    size = underCeilings(
      field,
      low,
      clamp(add(size, dice.between(-step, Math.min(step, failures))), low, high),
      progress,
    );
  }
  progress.largestSize = Math.max(progress.largestSize, Number(size));
  return size;
}

export function underCeilings(field: Field, low: Int, value: Int, progress: Progress): Int {
  for (const { amount, limit } of field.ceilings)
    value = underCeiling(
      field,
      low,
      value,
      amount,
      'owner' in limit ? progress.shareOf(limit) : limit.evaluate(progress.scope),
      progress,
    );
  return value;
}

/** The greatest value up to `wanted` at which `amount` stays within `limit`, taking it to grow with the value. */
function underCeiling(
  field: Field,
  low: Int,
  wanted: Int,
  amount: Expression,
  limit: Int,
  { plan, scope, spec }: Progress,
): Int {
  const later = spec.fields.filter(({ slot }) => slot > field.slot && amount.slots.includes(slot));
  const leastOf = (other: Field): Int => {
    const bound = (other.length ?? other.domain).low;
    return bound.slots.length === 0 ? greatest(1, bound.evaluate(scope)) : 1;
  };
  const fits = (value: Int): boolean => {
    scope.scalars[field.slot] = value;
    for (const other of later) scope.scalars[other.slot] = plan.share === 'equal' ? value : leastOf(other);
    return amount.evaluate(scope) <= limit;
  };
  if (later.length > 0 && plan.share === 'last') return low;
  if (fits(wanted)) return wanted;
  let [good, bad] = [low < 0 && wanted > 0 && fits(0) ? 0 : low, wanted];
  if (limit > good && limit < bad && fits(limit) && !fits(add(limit, 1))) return limit;
  while (subtract(bad, good) > 1) {
    const middle = divide(add(good, bad), 2);
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  return good;
}
