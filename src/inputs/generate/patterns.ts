import { add, clamp, greatest, type Int, least, magnitude, partWay, subtract, toInt } from '../integers.ts';
import type { Dice } from './dice.ts';
import { hardToFactor, nearSquare, richInDivisors } from './special-numbers.ts';

/** Gives element `index` of `count`, within the bounds that hold there. */
export type Picker = (low: Int, high: Int, index: number, count: number) => Int;

/** Makes the picker of one list, or of one field over the rounds of a repeat. */
export type Design = (dice: Dice) => Picker;

const place = (index: number, count: number): number => (count > 1 ? index / (count - 1) : 0.5);

/** Unlike `partWay`, it gives the two ends as often as any other value. */
const inPart = (low: Int, high: Int, fraction: number): Int =>
  clamp(partWay(low, add(high, 1), Math.max(0, fraction - 0.5 / (Number(high) - Number(low) + 1))), low, high);

function cycle(fractions: number[]): Picker {
  return (low, high, index) => partWay(low, high, fractions[index % fractions.length]!);
}

/** A power of two of any size that the range reaches, with either sign. */
function power(dice: Dice, low: Int, high: Int): Int {
  const bits = BigInt(greatest(magnitude(low), magnitude(high))).toString(2).length;
  const value = toInt(1n << BigInt(dice.below(bits + 1)));
  return high <= 0 || (low < 0 && dice.below(2) === 0) ? -value : value;
}

function anyMagnitude(dice: Dice, low: Int, high: Int): Int {
  const [near, far] = [clamp(0, low, high), clamp(power(dice, low, high), low, high)];
  return dice.between(least(near, far), greatest(near, far));
}

/** A few special numbers, used again and again, since each takes a search. */
function pooled(dice: Dice, special: (limit: Int, dice: Dice) => Int): Picker {
  const pool: Int[] = [];
  return (low, high) => clamp((pool[dice.below(24)] ??= special(clamp(high, 2, 2n ** 64n), dice)), low, high);
}

/** Positions with the same key get the same random value, but for one position now and then. */
function echoing(dice: Dice, keyOf: (index: number, count: number) => number): Picker {
  const values: Int[] = [];
  const flaw = dice.below(2) === 0 ? dice.fraction() : -1;
  return (low, high, index, count) =>
    index === Math.floor(flaw * count)
      ? dice.between(low, high)
      : clamp((values[keyOf(index, count)] ??= dice.between(low, high)), low, high);
}

/** From 0 to about `most`, each order of magnitude as often as any other. */
export const anyAmount = (dice: Dice, most: number): number => Math.floor((most + 2) ** dice.fraction()) - 1;

/** Values that exceed their lower bound by at most this power of their range. */
export const aboveLeast =
  (exponent: number): Design =>
  (dice) =>
  (low, high) =>
    least(high, add(low, dice.below(1 + Math.floor(Math.min(2 ** 48, Number(high) - Number(low)) ** exponent))));

export const goldenRatio = (1 + Math.sqrt(5)) / 2;

const patterns = {
  random: (dice) => (low, high) => dice.between(low, high),
  'all-equal': (dice) => cycle([dice.fraction()]),
  sorted: () => (low, high, index, count) => partWay(low, high, place(index, count)),
  reversed: () => (low, high, index, count) => partWay(low, high, 1 - place(index, count)),
  peak: () => (low, high, index, count) => partWay(low, high, 1 - Math.abs(2 * place(index, count) - 1)),
  least: () => (low) => low,
  greatest: () => (_, high) => high,
  alternating: (dice) => cycle(dice.shuffle([0, 1])),
  periodic: (dice) => cycle(Array.from({ length: 2 + dice.below(3) }, () => dice.fraction())),
  extremes: (dice) => (low, high) => (dice.below(2) === 0 ? low : high),
  'near-greatest': (dice) => (low, high, _, count) => dice.between(greatest(low, subtract(high, count + 2)), high),
  // After a left end, this makes short intervals.
  'near-least': (dice) => aboveLeast(dice.fraction())(dice),
  // All differ, where the range has room for that.
  scattered: (dice) => {
    let order: Int32Array | undefined;
    return (low, high, index, count) => partWay(low, high, place((order ??= dice.permutation(count))[index]!, count));
  },
  walk: (dice) => {
    const step = dice.oneOf([1, 1, 3, 100]);
    let value: Int | undefined;
    return (low, high) =>
      (value = clamp(value === undefined ? dice.between(low, high) : add(value, dice.between(-step, step)), low, high));
  },
  runs: (dice) => {
    const scale = dice.fraction();
    let [left, fraction] = [0, 0];
    return (low, high, _, count) => {
      if (left-- === 0) [left, fraction] = [anyAmount(dice, count ** scale), dice.fraction()];
      return inPart(low, high, fraction);
    };
  },
  // The least value has just over half, and two rivals share the rest, so a small sample often misses it.
  'bare-majority': (dice) => (low, high) => (dice.below(100) < 51 ? low : least(high, add(low, 1 + dice.below(2)))),
  'few-values': (dice) => {
    const fractions = [dice.fraction(), dice.fraction(), dice.fraction()];
    return (low, high) => partWay(low, high, dice.oneOf(fractions));
  },
  skewed: (dice) => {
    const [usual, rarity] = [dice.below(2), dice.oneOf([2, 2, 3, 5, 20])];
    return (low, high) => (dice.below(rarity) === 0 ? dice.between(low, high) : usual === 0 ? low : high);
  },
  'one-apart': (dice) => {
    const [usual, apart] = dice.shuffle([0, 1]);
    const where = dice.oneOf([0, 1, dice.fraction()]);
    return (low, high, index, count) => partWay(low, high, index === Math.round(where * (count - 1)) ? apart! : usual!);
  },
  boundary: (dice) => (low, high) => {
    const landmark = dice.oneOf([low, high, clamp(0, low, high)]);
    return clamp(add(landmark, dice.oneOf([0, 0, 1, -1])), low, high);
  },
  'powers-of-two': (dice) => (low, high) => clamp(add(power(dice, low, high), dice.oneOf([0, 0, 1, -1])), low, high),
  'any-magnitude': (dice) => (low, high) => anyMagnitude(dice, low, high),
  sparse: (dice) => (low, high) => (dice.below(3) === 0 ? clamp(0, low, high) : anyMagnitude(dice, low, high)),
  palindrome: (dice) => echoing(dice, (index, count) => Math.min(index, count - 1 - index)),
  copies: (dice) => {
    const copies = 2 + dice.below(3);
    return echoing(dice, (index, count) => index % Math.ceil(count / copies));
  },
  // As in abacaba, and in the Fibonacci word: borders within borders.
  nested: (dice) => echoing(dice, (index) => Math.clz32(~index & (index + 1))),
  fibonacci: (dice) =>
    echoing(dice, (index) => Math.floor((index + 2) * goldenRatio) - Math.floor((index + 1) * goldenRatio)),
  'near-squares': (dice) => pooled(dice, nearSquare),
  primes: (dice) => pooled(dice, hardToFactor),
  'many-divisors': (dice) => pooled(dice, richInDivisors),
} satisfies Record<string, Design>;

/** `mixed` gives each list a pattern of its own. */
export type Pattern = keyof typeof patterns | 'mixed';

export const patternNames = Object.keys(patterns) as (keyof typeof patterns)[];

export function pickerOf(pattern: Pattern | Design, dice: Dice): Picker {
  const settled = settle(pattern, dice);
  return (typeof settled === 'string' ? patterns[settled] : settled)(dice);
}

/** Where the bounds grow with the rounds, as those of an earlier version do, the second half keeps to the first's. */
export function inHalves(first: Pattern, second: Pattern): Design {
  return (dice) => {
    const [early, late] = [pickerOf(first, dice), pickerOf(second, dice)];
    let reached: Int | undefined;
    return (low, high, index, count) => {
      const half = count >> 1;
      if (index < half) return early(low, high, index, half);
      return late(low, clamp((reached ??= high), low, high), index - half, count - half);
    };
  };
}

export function settle(pattern: Pattern | Design, dice: Dice): keyof typeof patterns | Design {
  if (pattern !== 'mixed') return pattern;
  return dice.below(3) === 0 ? 'random' : dice.oneOf(patternNames);
}

/** The part of a range within `reach` of its value nearest to zero. */
export function narrowed(low: Int, high: Int, reach: number): [Int, Int] {
  if (reach === Infinity) return [low, high];
  const anchor = clamp(0, low, high);
  return [greatest(low, subtract(anchor, reach)), least(high, add(anchor, reach))];
}
