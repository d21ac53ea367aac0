import { add, clamp, greatest, type Int, least, magnitude, partWay, subtract, toInt } from '../integers.ts';
import type { Dice } from './dice.ts';
import { hardToFactor, nearSquare, richInDivisors } from './special-numbers.ts';

/** Gives element `index` of `count`, within the bounds that hold there. */
export type Picker = (low: Int, high: Int, index: number, count: number) => Int;

const place = (index: number, count: number): number => (count > 1 ? index / (count - 1) : 0.5);

function cycle(fractions: number[]): Picker {
  return (low, high, index) => partWay(low, high, fractions[index % fractions.length]!);
}

/** A power of two of any size that the range reaches, with either sign. */
function power(dice: Dice, low: Int, high: Int): Int {
  const bits = BigInt(greatest(magnitude(low), magnitude(high))).toString(2).length;
  const value = toInt(1n << BigInt(dice.below(bits + 1)));
  return high <= 0 || (low < 0 && dice.below(2) === 0) ? -value : value;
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

const goldenRatio = (1 + Math.sqrt(5)) / 2;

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
  'any-magnitude': (dice) => (low, high) => {
    const [near, far] = [clamp(0, low, high), clamp(power(dice, low, high), low, high)];
    return dice.between(least(near, far), greatest(near, far));
  },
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
} satisfies Record<string, (dice: Dice) => Picker>;

/** `mixed` gives each list a pattern of its own. */
export type Pattern = keyof typeof patterns | 'mixed';

export const patternNames = Object.keys(patterns) as (keyof typeof patterns)[];

export const pickerOf = (pattern: Pattern, dice: Dice): Picker => patterns[settle(pattern, dice)](dice);

export function settle(pattern: Pattern, dice: Dice): keyof typeof patterns {
  if (pattern !== 'mixed') return pattern;
  return dice.below(3) === 0 ? 'random' : dice.oneOf(patternNames);
}

/** The part of a range within `reach` of its value nearest to zero. */
export function narrowed(low: Int, high: Int, reach: number): [Int, Int] {
  if (reach === Infinity) return [low, high];
  const anchor = clamp(0, low, high);
  return [greatest(low, subtract(anchor, reach)), least(high, add(anchor, reach))];
}
