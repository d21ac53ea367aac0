// Composite numbers that tests for primes let through.
import { isPrime } from '../compile/operators.ts';
import type { Dice } from '../generate/dice.ts';
import { type Plan, plan } from '../generate/plan.ts';
import { primeBelow } from '../generate/special-numbers.ts';
import { clamp, type Int, toInt } from '../integers.ts';
import type { Spec } from '../nodes.ts';
import { ceilingOf, isWide } from './ceilings.ts';

/** The greatest value that some field can take, or 2^64 where that is past exact arithmetic. */
export function widestOf(spec: Spec): number {
  const widest = Math.max(
    ...spec.fields.map((field) => (isWide(spec, field) ? ceilingOf(spec, field.domain.high) : 0)),
  );
  return widest < Number.MAX_SAFE_INTEGER ? widest : 2 ** 64;
}

/** An input whose wide fields all hold one number. */
export const holding = (spec: Spec, label: string, number: Int): Plan =>
  plan(`${label}, small`, 'small', [1, 1], {
    scalarReach: 3,
    reachOf: (field) => (isWide(spec, field) ? Infinity : 3),
    patternOf: (subject) =>
      'domain' in subject && isWide(spec, subject) ? () => (low, high) => clamp(number, low, high) : undefined,
  });

/** The least numbers that pass Miller–Rabin for the first 1, 2, … 11 primes (OEIS A014233), and for 2, 7 and 61. */
const strongPseudoprimes = [
  2047n,
  1_373_653n,
  25_326_001n,
  3_215_031_751n,
  2_152_302_898_747n,
  3_474_749_660_383n,
  341_550_071_728_321n,
  3_825_123_056_546_413_051n,
  4_759_123_141n,
];

/** A product of primes of the form `multiple`·k + 1, each k at least twice the last. */
function* products(multiples: number[], limit: number): Iterable<bigint> {
  for (let k = 1; multiples.reduce((product, multiple) => product * multiple * k, 1) < limit; k++) {
    const factors = multiples.map((multiple) => multiple * k + 1);
    if (!factors.every(isPrime)) continue;
    yield factors.reduce((product, factor) => product * BigInt(factor), 1n);
    k *= 2;
  }
}

export function* falsePrimePlans(dice: Dice, spec: Spec): Iterable<Plan> {
  const limit = widestOf(spec);
  const primePowers = [2, 3, 4].flatMap((exponent) =>
    [1, dice.fraction()].map(
      (part) => BigInt(primeBelow(2 + Math.floor(Math.min(limit, 1e18) ** (part / exponent)))) ** BigInt(exponent),
    ),
  );
  const families = {
    'a strong pseudoprime': strongPseudoprimes,
    'a power of a prime': primePowers,
    // These pass Fermat's test for every base that is no factor.
    'a Carmichael number': products([6, 12, 18], limit),
    // These pass Miller–Rabin for up to a quarter of all bases, which is the most that any composite does.
    'a product with many false witnesses': products([2, 4], limit),
  };
  for (const [label, numbers] of Object.entries(families))
    for (const number of numbers) if (number <= limit) yield holding(spec, label, toInt(number));
}
