// Numbers just below a limit that are hard for arithmetic.
import { isPrime } from '../compile/operators.ts';
import { add, type Int, multiply, toInt } from '../integers.ts';
import type { Dice } from './dice.ts';

/** Among the thousand below the square root. */
const nearRoot = (limit: Int, dice: Dice): Int =>
  toInt(BigInt(Math.max(2, Math.floor(Math.sqrt(Number(limit))) - dice.below(dice.oneOf([2, 30, 1000])))));

export function primeBelow(limit: Int): Int {
  while (limit > 2 && !isPrime(limit)) limit = add(limit, -1);
  return limit;
}

export function nearSquare(limit: Int, dice: Dice): Int {
  const root = nearRoot(limit, dice);
  return add(multiply(root, root), dice.oneOf([0, -1, -1, 1]));
}

/** A prime, or the product of two large ones. */
export function hardToFactor(limit: Int, dice: Dice): Int {
  if (dice.below(2) === 0) return primeBelow(add(limit, -dice.below(100)));
  return multiply(primeBelow(nearRoot(limit, dice)), primeBelow(nearRoot(limit, dice)));
}

export function richInDivisors(limit: Int, dice: Dice): Int {
  const factors = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 3, 17, 5, 19, 2, 23, 29, 7, 31, 37, 2, 3, 41];
  let product: Int = 1;
  for (const factor of factors)
    if (dice.below(12) > 0 && multiply(product, factor) <= limit) product = multiply(product, factor);
  return product;
}
