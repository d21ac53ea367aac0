import { add, clamp, compare, divide, type Int, least, magnitude, subtract, total } from '../integers.ts';
import { holdsAt, orderings } from '../list-rules.ts';
import { type Field, type ListRules, Misfit, type Scope } from '../nodes.ts';
import type { Dice } from './dice.ts';
import { drawParents, randomShape } from './graphs.ts';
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
  const { domain, rules = {} } = field;
  if (count === 0) return [];
  if (rules.parents) return drawParents(count, rules.parents.root, plan.shape ?? randomShape(dice), dice);
  const boundsAt = (index: number): [Int, Int] => {
    scope.scalars[field.indexSlot] = index + 1;
    const bounds: [Int, Int] = [domain.low.evaluate(scope), domain.high.evaluate(scope)];
    if (bounds[0] > bounds[1]) throw new Misfit(`${field.name} has no possible value`);
    return bounds;
  };
  const varies = [...domain.low.slots, ...domain.high.slots].includes(field.indexSlot);
  const [low, high] = boundsAt(count - 1);
  const forced = varies ? undefined : plan.valuesOf?.(field, count, low, high);
  if (forced) return rules.order ? arranged(forced, rules) : forced;

  const pattern = settle(plan.pattern, dice);
  const pick = pickerOf(pattern, dice);
  const isStrict = rules.distinct || (rules.order && orderings[rules.order].gap > 0);
  const window = windowOf(field, low, high, plan.reach + (isStrict ? count - 1 : 0));
  let values: Int[] = [];
  for (let index = 0; index < count; index++) {
    const bounds = varies ? windowOf(field, ...boundsAt(index), plan.reach + count) : window;
    values.push(pick(bounds[0], bounds[1], index, count));
  }
  if (isStrict && !varies)
    values = spreadApart(values, window, pattern === 'random' && !plan.enumerating ? dice : undefined);
  if (domain.kind === 'letter' && window[1] < high && !plan.enumerating && dice.below(2) === 0) {
    const shift = dice.below(Number(high) + 1);
    values = values.map((value) => (Number(value) + shift) % (Number(high) + 1));
  }
  if (rules.balanced) values = balanced(values);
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

/** Makes the values distinct and keeps their order; ties are broken at random if there are dice. */
function spreadApart(values: Int[], [low, high]: [Int, Int], dice: Dice | undefined): Int[] {
  const count = values.length;
  const room = subtract(subtract(high, low), count - 1);
  if (room < 0) throw new Misfit(`[${low}, ${high}] has no ${count} distinct values`);
  if (dice && room === 0) return dice.shuffle(values.map((_, index) => add(low, index)));
  const places = [...values.keys()];
  dice?.shuffle(places);
  places.sort((a, b) => compare(values[a]!, values[b]!));
  let floor = low;
  places.forEach((place, rank) => {
    values[place] = clamp(values[place]!, floor, subtract(high, count - 1 - rank));
    floor = add(values[place], 1);
  });
  return values;
}

function balanced(values: Int[]): Int[] {
  let depth = 0;
  return values.map((value, index) => {
    const closes = depth > 0 && (value !== 0 || depth >= values.length - index);
    depth += closes ? -1 : 1;
    return Number(closes);
  });
}

/** Replaces each element that breaks the rule: by a later one, a near value, or at last any value. */
function mendEach(
  field: Field,
  values: Int[],
  boundsAt: (index: number) => [Int, Int],
  bySwapping: boolean,
  scope: Scope,
  dice: Dice,
): void {
  scope.lists[field.slot] = values;
  scope.scalars[field.slot] = values.length;
  for (let index = 0; index < values.length; index++) {
    for (let attempt = 0; !holdsAt(field, index, scope); attempt++) {
      if (attempt === 200) throw new Misfit(`found no element for "${field.rules!.each!.text}"`);
      const [low, high] = boundsAt(index);
      const value = values[index]!;
      if (bySwapping && attempt < 20) {
        const other = dice.below(values.length);
        [values[index], values[other]] = [values[other]!, value];
        if (other < index && !holdsAt(field, other, scope)) [values[other], values[index]] = [values[index]!, value];
      } else {
        const centre = attempt % 2 === 1 && index > 0 ? values[index - 1]! : value;
        const step = 1 + (attempt >> 2);
        values[index] =
          attempt % 10 === 9 ? dice.between(low, high) : clamp(add(centre, dice.between(-step, step)), low, high);
      }
    }
  }
}

/** First moves every element by its part of the difference, then lets any take the rest. */
function mendSum(values: Int[], target: Int, boundsAt: (index: number) => [Int, Int], dice: Dice): void {
  const sum = total(values);
  if (sum === target) return;
  if (sum > target && target >= 0 && values.every((value) => value >= 0))
    values.forEach((value, index) => {
      const scaled = Math.floor((Number(value) * Number(target)) / Number(sum));
      values[index] = clamp(least(scaled, Number.MAX_SAFE_INTEGER), ...boundsAt(index));
    });
  let missing = subtract(target, total(values));
  const places = dice.shuffle([...values.keys()]);
  for (const evenly of [true, false])
    places.forEach((place, done) => {
      const step = evenly ? divide(missing, places.length - done) : missing;
      const moved = clamp(add(values[place]!, step), ...boundsAt(place));
      missing = subtract(missing, subtract(moved, values[place]!));
      values[place] = moved;
    });
  if (magnitude(missing) > 0) throw new Misfit(`no values have the sum ${target}`);
}

function mendCounts(
  values: Int[],
  counts: NonNullable<ListRules['counts']>,
  [low, high]: [Int, Int],
  scope: Scope,
  dice: Dice,
): void {
  const tallies = new Map(
    counts.map((count) => {
      const found = values.filter((value) => value === count.value).length;
      return [count.value, { found, low: count.low.evaluate(scope), high: count.high.evaluate(scope) }];
    }),
  );
  const hasRoom = (value: Int): boolean => (tallies.get(value)?.found ?? 0) < (tallies.get(value)?.high ?? Infinity);
  const canSpare = (value: Int): boolean => (tallies.get(value)?.found ?? 1) > (tallies.get(value)?.low ?? 0);
  const replace = (place: number, value: Int): void => {
    const [old, next] = [tallies.get(values[place]!), tallies.get(value)];
    if (old) old.found--;
    if (next) next.found++;
    values[place] = value;
  };
  const places = dice.shuffle([...values.keys()]);
  for (const [value, tally] of tallies)
    for (const place of places) {
      if (tally.found < tally.low && values[place] !== value && canSpare(values[place]!)) replace(place, value);
      for (let attempt = 0; attempt < 50 && tally.found > tally.high && values[place] === value; attempt++) {
        const other = dice.between(low, least(high, add(low, attempt + 3)));
        if (hasRoom(other)) replace(place, other);
      }
    }
}

function mendMatrix(values: Int[], width: number, { symmetric, diagonal }: ListRules): void {
  for (let row = 0; row < width; row++) {
    if (diagonal !== undefined) values[row * width + row] = diagonal;
    for (let column = 0; symmetric && column < row; column++)
      values[row * width + column] = values[column * width + row]!;
  }
}
