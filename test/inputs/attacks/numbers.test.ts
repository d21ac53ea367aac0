import { expect, test } from 'vitest';
import { bareCode } from '../../../src/inputs/attacks/constants.ts';
import { incrementsIn } from '../../../src/inputs/attacks/rho.ts';
import { isPrime } from '../../../src/inputs/compile/operators.ts';
import { numbersOf, specOf } from '../specs.ts';
import { attack } from './support.ts';

const single = (high) => specOf(`[ints: { x: [2, ${high}] }]`);
const powerOf = (base, exponent, n) =>
  exponent === 0n ? 1n : (powerOf((base * base) % n, exponent / 2n, n) * (exponent % 2n ? base : 1n)) % n;
const gcd = (a, b) => (b === 0 ? a : gcd(b, a % b));

test('false primes are composite, and some pass Fermat for many bases', () => {
  const { inputs } = attack('false primes', single('10^18'), { source: 'bool isPrime(long long n);' });
  const numbers = [...inputs].map(({ text }) => BigInt(text));
  expect(numbers.filter(isPrime)).toEqual([]);
  const passesFermat = (n) =>
    Array.from({ length: 100 }, (_, at) => BigInt(at + 2)).every((a) => powerOf(a, n - 1n, n) === 1n);
  expect(numbers.filter((n) => n > 10n ** 15n && passesFermat(n)).length).toBeGreaterThan(1);
});

test.each([
  ['narrow numbers', 1000, 'bool isPrime(int n);'],
  ['a factorial', '10^9', 'long long factorial(int n);'],
])('there are no false primes for %s', (_, high, source) => {
  expect(attack('false primes', single(high), { source })).toBeUndefined();
});

test.each([
  ['y = ((__int128)y * y + 3) % n; d = __gcd(x - y, n);', [3]],
  ['x = (mul(x, x, n) + 1) % n; gcd(a, n);', [1]],
  ['ll pollard(ll n) { x = (x * x + c) % n; g = gcd(x - y, n); }', [1]],
  ['area = x * x + 4;', []],
])('the increments of rho in %s are %j', (source, increments) => {
  expect(incrementsIn(bareCode(source))).toEqual(increments);
});

test.each([1, 3, 10])("twin cycles make Pollard's rho with x² + %i fail from start after start", (increment) => {
  const source = `x = (x * x + ${increment}) % n; gcd(x - y, n);`;
  const last = [...attack('twin cycles', single('9*10^7'), { source }).inputs].at(-1);
  const [n] = numbersOf(last.text);
  const step = (x) => (x * x + increment) % n;
  const splits = (start) => {
    for (let [slow, fast] = [step(start), step(step(start))]; ; [slow, fast] = [step(slow), step(step(fast))]) {
      const found = gcd(Math.abs(slow - fast), n);
      if (found > 1) return found < n;
    }
  };
  expect(Array.from({ length: 100 }, (_, at) => at + 1).filter(splits)).toEqual([]);
});

test.each([
  [1, 998_244_353n],
  [97, 998_244_353n],
  [1, 469_762_049n],
])('mismatches of letters numbered from %i add up to a multiple of %i', (first, modulus) => {
  const spec = specOf(
    '[string: { name: s, length: [1, 10^5], alphabet: a-z }, string: { length: [1, len(s)], alphabet: a-z }]',
  );
  const { inputs } = attack('wrapped mismatches', spec, { source: `const int mod = ${modulus}; ntt(a);` });
  const sums = [...inputs].map(({ text }) => {
    const [s, t] = text
      .split('\n')
      .map((line) => Array.from(line, (letter) => BigInt(letter.charCodeAt(0) - 97 + first)));
    return s.reduce((sum, a, at) => sum + a * t[at] * (a - t[at]) ** 2n, 0n);
  });
  expect(sums.some((sum) => sum > 0n && sum % modulus === 0n)).toBe(true);
});
