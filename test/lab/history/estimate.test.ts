import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Home } from '../../../src/events/home.ts';
import { estimate } from '../../../src/lab/estimate.ts';
import { replay } from '../../../src/lab/replay.ts';
import { Estimator } from '../../../src/projections/estimate/estimator.ts';
import { chanceOf, greedyLottery, sample, softmaxLottery } from '../../../src/projections/estimate/lottery.ts';
import { Observer } from '../../../src/projections/estimate/observer.ts';
import { seededRandom } from '../../../src/random.ts';
import { tempFolder } from '../../support/folders.ts';
import { eventsIn } from '../../support/solving.ts';
import { grow, sharedHome } from './support.ts';

const ids = ['a', 'b', 'c', 'd', 'e'];
const orders = (from: string[], count: number): string[][] =>
  count === 0
    ? [[]]
    : from.flatMap((id) =>
        orders(
          from.filter((other) => other !== id),
          count - 1,
        ).map((rest) => [id, ...rest]),
      );
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

test('a set’s chance is that of all its orders, even at a temperature near 0', () => {
  const scores = fc.array(fc.double({ min: 0, max: 9, noNaN: true }), { minLength: 5, maxLength: 5 });
  const property = fc.property(scores, fc.constantFrom(0.001, 0.1, 1), fc.boolean(), (values, spread, isGreedy) => {
    const lottery = (isGreedy ? greedyLottery : softmaxLottery)(ids, values, spread, 3);
    const chances = (all: string[][]) => sum(all.map((order) => chanceOf(lottery, order, true)));
    expect(chances(orders(ids, 3))).toBeCloseTo(1, 12);
    expect(chanceOf(lottery, ['d', 'a', 'c'], false)).toBeCloseTo(chances(orders(['a', 'c', 'd'], 3)), 12);
  });
  fc.assert(property, { seed: 1 });
});

test('the three estimators, on a case worked on paper', () => {
  const estimator = new Estimator();
  for (const [reward, weight] of [
    [1, 2],
    [0, 0.5],
    [1, 0],
    [-1, 0.5],
  ]) {
    estimator.add({ reward, weight, predicted: 0.5, predictedForPolicy: 0.25, ownWeights: [2] });
  }
  // Σwr = 1.5, Σw = 3, Σw² = 4.5, Σw(r − 0.5) = 0.
  expect(estimator.estimates()).toMatchObject({
    ips: { value: 0.375 },
    selfNormalised: { value: 0.5 },
    doublyRobust: { value: 0.25 },
    logged: { value: 0.25 },
    gain: { value: 0 },
  });
  expect(estimator.effectiveSamples).toBe(2);
});

test('intervals cover the truth, and rank a policy that is really better', () => {
  const worth: Record<string, number> = { a: 0.1, b: 0.05, c: 0.45, d: 0.4, e: 0 };
  const chanceOfSuccess = (drawn: string[]) => sum(drawn.map((id) => worth[id]));
  const logged = softmaxLottery(ids, [1, 0.8, 0.5, 0.3, 0], 1, 2);
  const policy = softmaxLottery(ids, [0, 0, 1, 1, 0], 0.7, 2);
  const truth = sum(orders(ids, 2).map((order) => chanceOf(policy, order, true) * chanceOfSuccess(order)));
  const random = seededRandom(1);
  const results = Array.from({ length: 300 }, () => {
    const [observer, estimator] = [new Observer(false), new Estimator()];
    for (let round = 0; round < 300; round++) {
      const { drawn } = sample(logged, random);
      estimator.add(observer.observe({ logged, policy, drawn, reward: Number(random() < chanceOfSuccess(drawn)) }));
    }
    return estimator.estimates();
  });
  for (const name of ['ips', 'selfNormalised', 'doublyRobust'] as const) {
    const covered = results.filter(({ [name]: { interval } }) => interval[0] <= truth && truth <= interval[1]);
    expect(covered.length / 300).toBeGreaterThanOrEqual(0.93);
    expect(sum(results.map((result) => result[name].value)) / 300).toBeCloseTo(truth, 1);
  }
  expect(results.filter(({ gain }) => gain.interval[0] > 0).length / 300).toBeGreaterThan(0.8);
});

describe('on a log', () => {
  const { home, copy } = sharedHome((fresh) => grow(fresh, 150));

  test('the logged policy is worth its mean reward, slates with no pick included', async () => {
    const compared = eventsIn(home, 'DraftsCompared').map(({ data }) => data);
    const mean =
      sum(compared.map(({ withSkills, plain }) => (withSkills.passed - plain.passed) / 20)) / compared.length;
    expect(compared.some(({ picked }) => picked.length === 0)).toBe(true);
    expect(await estimate(home)).toMatchObject({
      value: expect.closeTo(mean, 12),
      method: 'mean',
      effectiveSamples: compared.length,
      unrewarded: 150 - compared.length,
    });
  });

  test.each(['skills', 'planner', 'solver', 'oracle', 'hacker', 'family', 'route'] as const)(
    'a policy that learns as the log did has every weight 1: %s',
    async (of) => {
      const { method, samples, effectiveSamples } = await estimate(home, { of, variations: [{ policy: 'default' }] });
      expect(samples).toBeGreaterThan(60);
      expect({ method, effectiveSamples }).toEqual({ method: 'mean', effectiveSamples: samples });
    },
  );

  test('values stay in the logged reward unless another measure is asked for', async () => {
    const absolute = { settings: { rewards: { baselineWeight: 0 } } };
    const [logged, measured] = [await estimate(home), await estimate(home, { measure: absolute })];
    const learned = await estimate(home, { of: 'solver', variations: [{ settings: { rewards: { planBroken: 0 } } }] });
    expect(measured.value).toBeGreaterThan(logged.value! + 0.3);
    expect(learned.value).toBe(logged.value);
  });

  test('a nearby policy gets a doubly robust value', async () => {
    const result = await estimate(home, { variations: [{ settings: { temperature: 0.4 } }] });
    expect(result).toMatchObject({ method: 'doubly-robust', outside: 0, ...result.estimates!.doublyRobust });
    expect(result.effectiveSamples).toBeGreaterThan(80);
    expect(result.effectiveSamples).toBeLessThan(result.samples);
  });

  test.each([
    [{ variations: [{ settings: { slate: 3 } }] }, '100% go outside the logged pool or draw another number'],
    [{ variations: [{ settings: { temperature: 50 } }] }, 'logged too seldom'],
    [{ until: 300 }, /The log has \d rewarded choices/],
  ])('it refuses %j', async (options, reason) => {
    expect(await estimate(home, options)).toMatchObject({
      value: null,
      interval: null,
      refusal: expect.stringMatching(reason),
    });
  });

  test('a log without exploration cannot judge a policy that explores', async () => {
    const greedy = new Home(tempFolder());
    await grow(greedy, 40, { settings: { epsilon: 0 } });
    const { value, outside } = await estimate(greedy, { of: 'planner', variations: [{ settings: { epsilon: 0.5 } }] });
    expect(value).toBeNull();
    expect(outside).toBeGreaterThan(0.6);
  });

  test('a named set is tested only on choices that it has not learned from', async () => {
    const own = copy();
    await replay(own, { as: 'frozen' });
    expect(await estimate(own, { networks: 'frozen' })).toMatchObject({
      samples: 0,
      refusal: expect.stringContaining('"frozen" learned from the rest'),
    });
    await grow(own, 40, { settings: { rate: 0, alpha: 0, firstStep: 0 } });
    expect(await estimate(own, { of: 'planner', networks: 'frozen' })).toMatchObject({ samples: 40, refusal: null });
    await expect(estimate(own, { networks: 'frozen', variations: [{ settings: { rate: 0 } }] })).rejects.toThrow(
      'learns no more',
    );
  });
});
