// Each of these changes a list as little as it easily can, so that it keeps one of its rules.
import { add, clamp, compare, divide, type Int, least, magnitude, subtract, total } from '../integers.ts';
import { holdsAt } from '../list-rules.ts';
import { type Field, type ListRules, Misfit, type Scope } from '../nodes.ts';
import type { Dice } from './dice.ts';

/** Makes the values distinct and keeps their order; ties are broken at random if there are dice. */
export function spreadApart(values: Int[], [low, high]: [Int, Int], dice: Dice | undefined): Int[] {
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

export function withoutRepeats(values: Int[], filler: Int): Int[] {
  const seen = new Set<Int>();
  return values.map((value) => (seen.size < seen.add(value).size ? value : filler));
}

export function mendBalance(values: Int[], closesAll: boolean): Int[] {
  let depth = 0;
  return values.map((value, index) => {
    const left = closesAll ? values.length - index : Infinity;
    if (depth >= left) value = 1;
    else if (value === 1 && depth === 0) value = 0;
    depth += Number(value === 0) - Number(value === 1);
    return value;
  });
}

/** Replaces each element that breaks the rule: by a later one, a near value, or at last any value. */
export function mendEach(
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
export function mendSum(values: Int[], target: Int, boundsAt: (index: number) => [Int, Int], dice: Dice): void {
  const sum = total(values);
  if (sum === target) return;
  if (sum > target && target >= 0 && values.every((value) => value >= 0))
    values.forEach((value, index) => {
      const scaled = Math.floor((Number(value) * Number(target)) / Number(sum));
      values[index] = clamp(least(scaled, Number.MAX_SAFE_INTEGER), ...boundsAt(index));
    });
  let missing = subtract(target, total(values));
  const places = dice.permutation(values.length);
  for (const evenly of [true, false])
    places.forEach((place, done) => {
      const step = evenly ? divide(missing, places.length - done) : missing;
      const moved = clamp(add(values[place]!, step), ...boundsAt(place));
      missing = subtract(missing, subtract(moved, values[place]!));
      values[place] = moved;
    });
  if (magnitude(missing) > 0) throw new Misfit(`no values have the sum ${target}`);
}

export function mendCounts(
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
  const places = dice.permutation(values.length);
  for (const [value, tally] of tallies)
    for (const place of places) {
      if (tally.found < tally.low && values[place] !== value && canSpare(values[place]!)) replace(place, value);
      for (let attempt = 0; attempt < 50 && tally.found > tally.high && values[place] === value; attempt++) {
        const other = dice.between(low, least(high, add(low, attempt + 3)));
        if (hasRoom(other)) replace(place, other);
      }
    }
}

export function mendMatrix(values: Int[], width: number, { symmetric, diagonal }: ListRules): void {
  for (let row = 0; row < width; row++) {
    if (diagonal !== undefined) values[row * width + row] = diagonal;
    for (let column = 0; symmetric && column < row; column++)
      values[row * width + column] = values[column * width + row]!;
  }
}
