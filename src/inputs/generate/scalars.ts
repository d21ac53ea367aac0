import { add, clamp, type Int, partWay } from '../integers.ts';
import { type Field, Misfit } from '../nodes.ts';
import { drawList, windowOf } from './lists.ts';
import { pickerOf } from './patterns.ts';
import { type Frame, type Progress, TooLarge } from './progress.ts';
import { drawSize, underCeilings } from './sizes.ts';

/** The value of the field at that place of its line. */
export function drawScalar(field: Field, place: number, progress: Progress): Int {
  const { scope, plan, spec } = progress;
  const frame = progress.frames.at(-1);
  const low = field.domain.low.evaluate(scope);
  const high = field.domain.high.evaluate(scope);
  if (low > high) throw new Misfit(`${field.name} has no possible value`);
  if (--progress.room < 0) throw new TooLarge();
  if (frame?.ends && place < 2) {
    const { directed, from } = frame.node.graph!;
    // A condition such as u < v may want the edge the other way round.
    return frame.ends[2 * frame.index + ((place + (directed ? 0 : progress.failures)) % 2)]! + from;
  }
  if (field.set && field.set.use !== 'addsTo') return drawMember(field, progress);
  if (field.rules) return fromColumn(field, frame!, low, high, progress);
  let value: Int;
  if (field.role) value = drawSize(field, low, high, progress);
  else {
    const isColumn = frame && frame.node !== spec.cases;
    const reach = plan.reachOf?.(field) ?? (isColumn ? plan.reach : plan.scalarReach);
    const forced = plan.scalarOf?.(field);
    if (forced !== undefined) value = clamp(forced, low, high);
    else if (isColumn) value = fromColumn(field, frame, low, high, progress);
    else {
      const pick = pickerOf(plan.patternOf?.(field) ?? plan.scalarPattern, progress.dice);
      value = pick(...windowOf(field, low, high, reach), 0, 1);
    }
    if (progress.failures > 0) value = strayed(value, field, low, high, reach, progress);
    value = underCeilings(field, low, value, progress);
  }
  return field.conditions.length === 0 || plan.enumerating ? value : nearestFit(value, field, low, high, progress);
}

export function drawMember({ set }: Field, { sets, dice }: Progress): Int {
  const value = sets.draw(set!.name, dice);
  if (value === undefined) throw new Misfit(`${set!.name} is empty`);
  return value;
}

function fromColumn(
  field: Field,
  frame: Frame,
  low: Int,
  high: Int,
  { plan, dice, scope, largestSize }: Progress,
): Int {
  let column = frame.columns.get(field);
  if (!column) {
    column = field.rules
      ? drawList(field, frame.count, undefined, plan, scope, dice)
      : plan.valuesOf?.(field, frame.count, low, high);
    column ??= pickerOf(plan.patternOf?.(field) ?? plan.pattern, dice);
    frame.columns.set(field, column);
  }
  if (Array.isArray(column)) return clamp(column[frame.index]!, low, high);
  // Values that climb from round to round must leave room for the rounds to come.
  if (frame.node.carried.length > 0 && field.domain.low.slots.length > 0)
    high = partWay(low, high, 1 / (frame.count - frame.index));
  // A position in a list is as small as the list, and a set needs room to grow.
  const needsRoom = !plan.enumerating && (field.domain.high.slots.length > 0 || field.set);
  const reach = plan.reachOf?.(field) ?? plan.reach;
  const window = windowOf(field, low, high, needsRoom ? Math.max(reach, largestSize) : reach);
  return column(window[0], window[1], frame.index, frame.count);
}

/** After a failure: first a neighbour of the planned value, then any within a growing reach. */
function strayed(value: Int, field: Field, low: Int, high: Int, reach: number, progress: Progress): Int {
  const { dice, failures } = progress;
  if (failures < 20 && dice.below(3) === 0) return value;
  if (failures < 6) return clamp(add(value, dice.between(-failures, failures)), low, high);
  const pattern = dice.oneOf(['random', 'random', 'any-magnitude', 'boundary'] as const);
  return pickerOf(pattern, dice)(...windowOf(field, low, high, progress.loosened(reach)), 0, 1);
}

/** A neighbour settles a condition such as "n is even", "u != v" or "p is prime", and keeps a large value large. */
function nearestFit(value: Int, field: Field, low: Int, high: Int, { scope, failures }: Progress): Int {
  const fits = (candidate: Int): boolean => {
    scope.scalars[field.slot] = candidate;
    return candidate >= low && candidate <= high && field.conditions.every((test) => test.evaluate(scope) !== 0);
  };
  for (let step = 0; step < (failures === 0 ? 100 : 10); step++) {
    if (fits(add(value, -step))) return add(value, -step);
    if (fits(add(value, step))) return add(value, step);
  }
  return value;
}
