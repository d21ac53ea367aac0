/** An exact integer: a number while that is safe and a bigint beyond, so that equal values are always `===`. */
export type Int = number | bigint;

export function toInt(value: bigint): Int {
  const number = Number(value);
  return Number.isSafeInteger(number) ? number : value;
}

export function add(a: Int, b: Int): Int {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return toInt(BigInt(a) + BigInt(b));
}

export function subtract(a: Int, b: Int): Int {
  return add(a, -b);
}

export function multiply(a: Int, b: Int): Int {
  // Adding 0 turns -0 into 0.
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a * b)) return a * b + 0;
  return toInt(BigInt(a) * BigInt(b));
}

/** Rounds down. */
export function divide(a: Int, b: Int): Int {
  if (typeof a === 'number' && typeof b === 'number') return Math.floor(a / b) + 0;
  const [x, y] = [BigInt(a), BigInt(b)];
  return toInt(x / y - (x % y !== 0n && x < 0n !== y < 0n ? 1n : 0n));
}

export const least = (a: Int, b: Int): Int => (a < b ? a : b);
export const greatest = (a: Int, b: Int): Int => (a > b ? a : b);
export const magnitude = (a: Int): Int => (a < 0 ? -a : a);
export const clamp = (value: Int, low: Int, high: Int): Int => (value < low ? low : value > high ? high : value);
export const compare = (a: Int, b: Int): number => (a < b ? -1 : a > b ? 1 : 0);
export const total = (values: Int[]): Int => values.reduce(add, 0);

/** The integer that lies `fraction` of the way from `low` to `high`. */
export function partWay(low: Int, high: Int, fraction: number): Int {
  const span = subtract(high, low);
  if (typeof span === 'number') return add(low, Math.round(span * fraction));
  return add(low, toInt((span * BigInt(Math.round(fraction * 2 ** 52))) >> 52n));
}
