// Matching by convolution adds up a penalty for each pair of letters, and takes a sum of zero for a match. Modulo a
// prime, a long stretch of mismatches can add up to zero as well.
import { gcd } from '../compile/operators.ts';
import type { Dice } from '../generate/dice.ts';
import type { Plan } from '../generate/plan.ts';
import { maxValues } from '../generate/progress.ts';
import { placed, type Targets } from './anti-hash.ts';

const longestString = maxValues / 2 - 100;

type Penalty = (a: number, b: number) => number;

/** The plain one, and the one that lets a wildcard of value 0 match anything, for each usual value of the first letter. */
const penalties: Penalty[] = [
  ...[1, 97, 65, 0].map(
    (first): Penalty =>
      (a, b) =>
        (a + first) * (b + first) * (a - b) ** 2,
  ),
  (a, b) => (a - b) ** 2,
];

/** Amounts of two weights, at most `most` in all, that add up to a multiple of the modulus above zero. */
function amountsOf(heavy: number, light: number, modulus: number, most: number): [number, number] | undefined {
  const step = modulus * Number(gcd(heavy, light));
  for (let sum = step; sum <= Math.min(heavy * most, Number.MAX_SAFE_INTEGER); sum += step)
    for (let lights = 0; lights < heavy && lights * light <= sum; lights++) {
      const heavies = (sum - lights * light) / heavy;
      if (heavies + lights > most) break;
      if (Number.isInteger(heavies)) return [heavies, lights];
    }
  return undefined;
}

/** Two strings of one length, as offsets from the first letter, that differ everywhere. */
function falseMatch({ spread, longest }: Targets, penalty: Penalty, modulus: number): number[][] | undefined {
  const letters = Array.from({ length: spread + 1 }, (_, letter) => letter);
  const [heavy, ...lights] = letters
    .flatMap((b) => letters.slice(0, b).map((a) => ({ pair: [a, b], weight: penalty(a, b) })))
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => other.weight - one.weight);
  for (const light of lights) {
    const amounts = amountsOf(heavy!.weight, light.weight, modulus, Math.min(longest, longestString));
    if (!amounts) continue;
    const pairs = Array.from({ length: amounts[0] + amounts[1] }, (_, at) => (at < amounts[0] ? heavy! : light).pair);
    return [0, 1].map((side) => pairs.map((pair) => pair[side]!));
  }
  return undefined;
}

export function* mismatchPlans(targets: Targets, moduli: bigint[], dice: Dice): Iterable<Plan> {
  // A library that is included, not pasted, does not show its modulus.
  for (const modulus of new Set([998_244_353, ...moduli.map(Number)]))
    for (const penalty of penalties) {
      const strings = falseMatch(targets, penalty, modulus);
      if (!strings) continue;
      const placement = { label: `mismatches that add up to 0 mod ${modulus}`, count: 2, size: strings[0]!.length };
      yield { ...placed(targets, strings, placement, dice), size: 'max' };
    }
}
