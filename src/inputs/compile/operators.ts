import { add, divide, greatest, type Int, least, magnitude, multiply, subtract, toInt } from '../integers.ts';
import { Misfit } from '../nodes.ts';

const maxBits = 4096;
const tooLarge = 1n << BigInt(maxBits);

function bounded(value: Int): Int {
  if (typeof value === 'bigint' && magnitude(value) > tooLarge) throw new Misfit(`a value exceeds 2^${maxBits}`);
  return value;
}

function quotient(a: Int, b: Int): Int {
  if (b === 0) throw new Misfit('division by zero');
  return divide(a, b);
}

const remainder = (a: Int, b: Int): Int => subtract(a, multiply(quotient(a, b), b));

function power(base: Int, exponent: Int): Int {
  if (exponent < 0) throw new Misfit('a negative exponent');
  const bits = (BigInt(magnitude(base)).toString(2).length - 1) * Number(exponent);
  if (bits > maxBits || exponent > 2 ** 30) throw new Misfit(`a value exceeds 2^${maxBits}`);
  return bounded(toInt(BigInt(base) ** BigInt(exponent)));
}

export function gcd(a: Int, b: Int): Int {
  while (b !== 0) [a, b] = [b, remainder(a, b)];
  return magnitude(a);
}

/** Miller–Rabin with the bases that decide every number below 3·10^23. */
export function isPrime(value: Int): boolean {
  const n = BigInt(value);
  const bases = [2n, 3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n];
  if (n < 2n || bases.some((base) => n % base === 0n)) return bases.includes(n);
  const bits = (n - 1n).toString(2);
  const odd = bits.lastIndexOf('1');
  return bases.every((base) => {
    let x = 1n;
    for (let at = 0; at < bits.length - 1; at++) {
      x = (x * x * (bits[at] === '1' ? base : 1n)) % n;
      if (at >= odd && (x === n - 1n || (at === odd && x === 1n))) return true;
    }
    return false;
  });
}

export const binaryOperators = new Map<string, (a: Int, b: Int) => Int>([
  ['+', add],
  ['-', subtract],
  ['*', (a, b) => bounded(multiply(a, b))],
  ['/', quotient],
  ['%', remainder],
  ['^', power],
  ['<', (a, b) => Number(a < b)],
  ['<=', (a, b) => Number(a <= b)],
  ['>', (a, b) => Number(a > b)],
  ['>=', (a, b) => Number(a >= b)],
  ['min', least],
  ['max', greatest],
  ['gcd', gcd],
  ['xor', (a, b) => toInt(BigInt(a) ^ BigInt(b))],
]);

export const unaryOperators = new Map<string, (a: Int) => Int>([
  ['abs', magnitude],
  ['prime', (a) => Number(isPrime(a))],
]);
