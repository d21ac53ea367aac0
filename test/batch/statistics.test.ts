import fc from 'fast-check';
import { expect, test } from 'vitest';
import { placeInRound } from '../../src/projections/batch/rounds.ts';
import { mcNemar, pairedInterval, pairedTest, rateOf } from '../../src/projections/batch/statistics.ts';

const rate = (count: number, of: number) => rateOf([...Array(of).keys()], (index) => index < count);
const rounded = (interval: number[] | null) => interval?.map((end) => Number(end.toFixed(4)));
const choose = (n: number, k: number): bigint => (k === 0 ? 1n : (choose(n - 1, k - 1) * BigInt(n)) / BigInt(k));

test("an interval's ends are the shares from which the result is 1.96 standard errors away", () => {
  fc.assert(
    fc.property(fc.nat(300), fc.nat(300), (passed, failed) => {
      fc.pre(passed > 0 && failed > 0);
      const { share, interval, of } = rate(passed, passed + failed);
      const distances = interval!.map((end) => (share! - end) / Math.sqrt((end * (1 - end)) / of));
      expect(rounded(distances)).toEqual([1.96, -1.96]);
    }),
  );
  expect(rounded(rate(0, 20).interval)).toEqual([0, 0.1611]);
  expect(rounded(rate(20, 20).interval)).toEqual([0.8389, 1]);
  expect(rate(0, 0)).toEqual({ count: 0, of: 0, share: null, interval: null });
});

test("McNemar's test is the exact binomial one, also where 2^-n underflows", () => {
  const exact = (a: number, b: number) => {
    const tail = [...Array(Math.min(a, b) + 1).keys()].reduce((sum, k) => sum + choose(a + b, k), 0n);
    return Math.min(1, Number((2n * tail * 10n ** 15n) >> BigInt(a + b)) / 1e15);
  };
  fc.assert(
    fc.property(fc.nat(60), fc.nat(60), (onlyFirst, onlySecond) => {
      expect(mcNemar({ onlyFirst, onlySecond })).toBeCloseTo(exact(onlyFirst, onlySecond), 10);
    }),
  );
  expect(mcNemar({ onlyFirst: 0, onlySecond: 6 })).toBeCloseTo(1 / 32, 12);
  expect(mcNemar({ onlyFirst: 700, onlySecond: 760 })).toBeCloseTo(exact(700, 760), 9);
});

test.each([[[0.4, 0.05, 0.25, 0.3]], [[0.7, 0.1, 0.1, 0.1]], [[0.1, 0.3, 0.15, 0.45]]])(
  'the interval of a difference covers the truth about 95 times in 100, for chances %j',
  (chances) => {
    const n = 35;
    const truth = chances[2]! - chances[1]!;
    let coverage = 0;
    for (let both = 0; both <= n; both++)
      for (let onlyFirst = 0; both + onlyFirst <= n; onlyFirst++)
        for (let onlySecond = 0; both + onlyFirst + onlySecond <= n; onlySecond++) {
          const neither = n - both - onlyFirst - onlySecond;
          const [low, high] = pairedInterval({ both, onlyFirst, onlySecond, neither });
          const ways = choose(n, both) * choose(n - both, onlyFirst) * choose(onlySecond + neither, onlySecond);
          const counts = [both, onlyFirst, onlySecond, neither];
          if (low <= truth && truth <= high)
            coverage += counts.reduce((product, count, cell) => product * chances[cell]! ** count, Number(ways));
        }
    expect(coverage).toBeGreaterThan(0.94);
    expect(coverage).toBeLessThan(0.97);
  },
);

test('swapping two evaluations mirrors their comparison', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.boolean(), fc.boolean()), { minLength: 1, maxLength: 80 }), (outcomes) => {
      const [forth, back] = [pairedTest(outcomes), pairedTest(outcomes.map(([a, b]) => [b, a]))];
      expect(back.pValue).toBe(forth.pValue);
      expect(back.interval![0]).toBeCloseTo(-forth.interval![1], 12);
      expect(forth.interval![0]).toBeLessThanOrEqual(forth.difference! + 1e-12);
      expect(forth.interval![1]).toBeLessThanOrEqual(1 + 1e-12);
    }),
  );
});

test.each([
  ['1575_A', undefined, { contestId: 1575, index: 'A' }],
  ['1575/c2', 7, { contestId: 1575, index: 'C2' }],
  ['CF1575B', undefined, { contestId: 1575, index: 'B' }],
  ['D1', 7, { contestId: 7, index: 'D1' }],
  ['D1', undefined, undefined],
  ['max-sum', 7, undefined],
])('the id %s, in round %s', (id, round, place) => expect(placeInRound(id, round)).toEqual(place));
