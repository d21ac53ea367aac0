import type { Plan } from '../generate/plan.ts';
import { maximal } from '../generate/plans.ts';
import { add, partWay, subtract } from '../integers.ts';

/**
 * Plays a quicksort's partitions on positions alone, giving each pivot the worst rank that is left. Such a partition
 * moves only the pivot, so this takes linear time. `taken` is 1 for a middle pivot and 2 for a median of three.
 */
function killer(count: number, taken: 1 | 2, end: 'front' | 'back', rounding: (half: number) => number): number[] {
  const places = Array.from({ length: count }, (_, at) => at);
  for (let [low, high] = [0, count - 1]; high - low >= 2;) {
    const middle = rounding((low + high) / 2);
    const target = end === 'front' ? low + taken - 1 : high - taken + 1;
    [places[middle], places[target]] = [places[target]!, places[middle]!];
    if (end === 'front') low += taken;
    else high -= taken;
  }
  return ranksOf(places);
}

/** Against a median of three that is moved to the end for a one-way scan, which carries the greatest element along. */
function oneWayKiller(count: number): number[] {
  const left = Array.from({ length: (count + 1) >> 1 }, (_, at) => at);
  const right = Array.from({ length: count >> 1 }, (_, at) => count - 1 - at);
  const descending: number[] = [];
  // `left` ends with the middle element. `right` is reversed, and its first `gone` elements have left.
  for (let gone = 0; gone < right.length; gone++) descending.push(left.pop()!, right[gone]!);
  return ranksOf([...left, ...descending.reverse()]);
}

function ranksOf(places: number[]): number[] {
  const ranks = [...places];
  places.forEach((place, rank) => (ranks[place] = rank));
  return ranks;
}

export const quicksortKillers: [pivot: string, ranks: (count: number) => number[]][] = [
  ['the first or the last element', (count) => Array.from({ length: count }, (_, at) => at)],
  ['the middle element', (count) => killer(count, 1, 'back', Math.floor)],
  ['the median of three', (count) => killer(count, 2, 'front', Math.floor)],
  ['the middle element', (count) => killer(count, 1, 'front', Math.floor)],
  ['the median of three', (count) => killer(count, 2, 'back', Math.floor)],
  ['the median of three', oneWayKiller],
  ['the middle element', (count) => killer(count, 1, 'back', Math.ceil)],
  ['the middle element', (count) => killer(count, 1, 'front', Math.ceil)],
  ['the median of three', (count) => killer(count, 2, 'front', Math.ceil)],
  ['the first or the last element', (count) => Array.from({ length: count }, (_, at) => count - 1 - at)],
];

export function* quicksortPlans(): Iterable<Plan> {
  for (const [place, [pivot, ranks]] of quicksortKillers.entries()) {
    if (place === 3) yield maximal('all-equal', { pattern: 'all-equal', share: 'first' });
    yield maximal(`against a pivot at ${pivot}`, {
      share: 'first',
      valuesOf: (_, count, low, high) =>
        ranks(count).map((rank) =>
          subtract(high, low) >= count - 1 ? add(low, rank) : partWay(low, high, rank / count),
        ),
    });
  }
}
