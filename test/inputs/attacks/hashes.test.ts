import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { attackInputs } from '../../../src/inputs/attacks/attacks.ts';
import { findCollision } from '../../../src/inputs/attacks/collisions.ts';
import { bareCode, hashesIn } from '../../../src/inputs/attacks/constants.ts';
import { numbersOf, specOf } from '../specs.ts';

const [p1, p2, mersenne] = [1_000_000_007n, 998_244_353n, 2n ** 61n - 1n];
const hash = (base, modulus) => ({ base, modulus });
const valueOf = (codes, { base, modulus }) =>
  codes.reduce((value, code) => (value * base + BigInt(code)) % modulus, 0n);
const codesOf = (text) => [...Buffer.from(text)];

test.each([
  ['one modulus', [p1], 25, 10],
  ['three moduli', [p1, p2, 1_000_000_009n], 25, 30],
  ['two of 61 bits', [mersenne, mersenne], 25, 40],
  ['2^64', [2n ** 64n], 25, 25],
  ['two letters', [p1], 1, 256],
  ['two letters and two moduli', [p1, p2], 1, 20_000],
  ['two letters and 61 bits', [mersenne], 1, 8192],
])('finds a collision for %s', (_, moduli, spread, longest) => {
  fc.assert(
    fc.property(fc.bigInt(257n, 10n ** 8n), (base) => {
      const hashes = moduli.map((modulus, at) => hash(base + BigInt(2 * at), modulus));
      const differences = findCollision(hashes, spread, 100_000);
      expect(differences.length).toBeLessThanOrEqual(longest);
      expect(differences.some((difference) => difference !== 0)).toBe(true);
      expect(differences.every((difference) => Math.abs(difference) <= spread)).toBe(true);
      for (const one of hashes) expect(valueOf(differences.toReversed(), one)).toBe(0n);
    }),
    { numRuns: 3 },
  );
});

test.each([
  ['const int MOD = 1e9 + 7, P = 31; h = (h * P + c) % MOD;', [hash(31n, p1)]],
  ["#define M 1'000'000'007LL\nh = (h * 131 + 1 + c) % M; // 977 * x", [hash(131n, p1)]],
  [
    'const ll md = (1LL << 61) - 1, B = 911382323; int a[200005]; h = add(mul(h, B), c);',
    [hash(911_382_323n, mersenne)],
  ],
  [
    'int m1 = 1000000007, m2 = 998244353, b1 = 131, b2 = 137; x = (x*b1+c) % m1; y = (y*b2+c) % m2;',
    [hash(131n, p1), hash(137n, p2)],
  ],
  [
    'const int mod[2] = {1000000007, 998244353}, base[2] = {131, 137}; h[k] = (h[k] * base[k] + c) % mod[k];',
    [hash(131n, p1), hash(137n, p2)],
  ],
  ['unsigned long long h = 0; h = h * 13331 + c;', [hash(13_331n, 2n ** 64n)]],
  ['MOD = 10**9 + 7\nh = (h * 257 + ord(c)) % MOD', [hash(257n, p1)]],
])('reads the hash of %s', (source, hashes) => expect(hashesIn(bareCode(source))[0]).toEqual(hashes));

const letters = 'alphabet: a-z';
/** Each program says whether it is fooled: whether two strings differ, yet are `same` to it. */
const programs = {
  'two of a list': [
    `[{ ints: { n: [1, 1000] } }, { repeat: n, body: [{ string: { length: [1, 2000], ${letters} } }] }]`,
    ([, a, b], same) => same(a, b),
  ],
  'rows of a grid': [
    `[{ ints: { n: [1, 1000], m: [1, 2000] } }, { grid: { rows: n, columns: m, ${letters} } }]`,
    ([, a, b], same) => same(a, b),
  ],
  'a pattern in a text': [
    `[{ string: { name: s, length: [1, 10^5], ${letters} } }, { string: { length: [1, len(s)], ${letters} } }]`,
    ([text, pattern], same) => same(text.slice(0, pattern.length), pattern),
  ],
  'windows of length k': [
    `[{ ints: { n: [1, 10^5], k: [1, n] } }, { string: { length: n, ${letters} } }]`,
    ([head, text], same) => {
      const k = numbersOf(head)[1];
      return same(text.slice(0, k), text.slice(k, 2 * k));
    },
  ],
  'queries on two substrings': [
    `[{ ints: { n: [1, 10^5], q: [1, 10^5] } }, { string: { length: n, ${letters} } },
      { repeat: q, body: [{ ints: { a: [1, n], b: [a, n], c: [1, n-(b-a)], d: c+b-a } }] }]`,
    ([, text, ...queries], same) =>
      [...new Set(queries)].map(numbersOf).some(([a, b, c, d]) => same(text.slice(a - 1, b), text.slice(c - 1, d))),
  ],
  palindromes: [
    `[{ string: { length: [1, 10^5], ${letters} } }]`,
    ([text], same) => same(text, [...text].reverse().join('')),
  ],
};

describe.each(Object.entries(programs))('%s', (_, [yaml, isFooled]) => {
  const breaks = (name, options, hashes, direction) => {
    const attack = attackInputs(specOf(yaml), { seed: 1, bucketCounts: [], ...options }).find(
      (one) => one.name === name,
    );
    const same = (a, b) =>
      b !== undefined &&
      a !== b &&
      a.length === b.length &&
      hashes.every((one) => valueOf(direction(codesOf(a)), one) === valueOf(direction(codesOf(b)), one));
    for (const { text } of attack.inputs) if (isFooled(text.trimEnd().split('\n'), same)) return true;
    return false;
  };

  test.each([
    ['left to right', (codes) => codes],
    ['right to left', (codes) => codes.toReversed()],
  ])('hashed %s', (_, direction) => {
    const pair = [hash(131n, p1), hash(9973n, p2)];
    expect(breaks('hash collision', { source: '', hashes: [pair] }, pair, direction)).toBe(true);
    expect(breaks('hash collision', { source: 'h = (h * 131 + c) % 1000000007;' }, [pair[0]], direction)).toBe(true);
    const source = 'unsigned long long b = rng() | 1; h = h * b + c;';
    // A string of 2,000 letters has room for one Thue–Morse block, which is enough where two strings are compared.
    expect(breaks('Thue–Morse', { source }, [hash(0x9e37_79b9_7f4a_7c15n, 2n ** 64n)], direction)).toBe(true);
  });
});
