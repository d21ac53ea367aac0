import { describe, expect, test } from 'vitest';
import { policies } from '../../../src/projections/networks/policies.ts';
import { seededRandom } from '../../../src/random.ts';
import { History } from './support.ts';

function withAdvice(
  settings: Partial<typeof policies.default>,
  items: Record<string, string[]> = { a: [], b: [], c: [] },
) {
  const history = new History({ ...policies.default, advice: 1, ...settings });
  history.addItems('solver', 'advice', items);
  return history;
}

/** `reward` is in tenths. */
function play(history: History, reward: (id: string) => number, features: string[] = []) {
  const [id] = history.advise('solver', { features });
  history.compare(Math.max(0, reward(id)), Math.max(0, -reward(id)));
  history.finish();
  return id;
}

const repeat = <Result>(count: number, act: (at: number) => Result) =>
  Array.from({ length: count }, (_, at) => act(at));
const retired = (history: History, role: 'solver' | 'oracle' | 'hacker' = 'solver') =>
  [...history.networks.stores[role].items.values()].filter((item) => item.retired).map(({ id }) => id);

describe('a choice', () => {
  test('is the top 3, with the tag bonus deciding among equals', () => {
    const history = withAdvice({ advice: 3, epsilon: 0 }, { a: [], b: [], c: ['graphs'], d: ['dp'] });
    expect(history.advise('solver', { tags: ['dp'] })).toEqual(['d', 'a', 'b']);
  });

  test('explores as often as its logged probabilities say', () => {
    const history = withAdvice({ advice: 2, epsilon: 0.3 });
    const request = { of: 'items' as const, role: 'solver' as const, kind: 'advice' as const, features: [], tags: [] };
    const trials = 6000;
    const slates = repeat(trials, (seed) => history.peek(request, seed).data.draws);
    const chances = { ab: 0.8 * 0.85, ac: 0.8 * 0.15, ba: 0.085, bc: 0.015, ca: 0.085, cb: 0.015 };
    for (const [key, chance] of Object.entries(chances)) {
      const drawn = slates.filter(([first, second]) => first.id + second.id === key);
      expect(drawn[0][0].probability * drawn[0][1].probability).toBeCloseTo(chance, 12);
      expect(Math.abs(drawn.length - trials * chance)).toBeLessThan(4 * Math.sqrt(trials * chance * (1 - chance)));
    }
  });

  test('of a family avoids those tried, until all have been', () => {
    const history = withAdvice({ epsilon: 0 });
    history.addItems('oracle', 'family', { search: [], dp: [] });
    const next = (exclude: string[]) =>
      history.peek({ of: 'items', role: 'oracle', kind: 'family', features: [], tags: [], exclude }).data.draws;
    expect([next(['search']), next(['search', 'dp'])]).toMatchObject([[{ id: 'dp' }], [{ id: 'search' }]]);
  });
});

describe('learning', () => {
  test('moves the bias and each active weight by α·(r − prediction) under the paper’s policy', () => {
    const history = withAdvice({ ...policies.paper, epsilon: 0 }, { a: [] });
    play(history, () => 10, ['x']);
    play(history, () => 5, ['x', 'y']);
    const step = 0.01 * (0.5 - 0.02);
    const { bias, weights, uses, rewardSum } = history.item('solver', 'a');
    expect([bias, weights.get('x'), weights.get('y')]).toEqual(
      [0.01 + step, 0.01 + step, step].map((value) => expect.closeTo(value, 12)),
    );
    expect([uses, rewardSum]).toEqual([2, 1.5]);
  });

  test('converges even at α = 1 with many features', () => {
    const history = withAdvice({ ...policies.paper, alpha: 1 }, { a: [] });
    repeat(30, () => play(history, () => 6, ['w', 'x', 'y', 'z']));
    const { bias, weights } = history.item('solver', 'a');
    expect(bias + 4 * weights.get('x')!).toBeCloseTo(0.6, 9);
  });

  test('finds the best item for each feature through noise', () => {
    const history = withAdvice({});
    const random = seededRandom(1);
    const best = { 'failure:overflow': 'b', 'failure:too-slow': 'c' };
    const wasBest = repeat(2000, (at) => {
      const [feature, wanted] = Object.entries(best)[at % 2];
      return play(history, (id) => (id === wanted ? 5 : 0) + Math.floor(9 * random()) - 4, [feature]) === wanted;
    });
    // Exploration alone misses it in 1 choice of 15.
    expect(wasBest.slice(-400).filter(Boolean).length).toBeGreaterThan(350);
  });

  test('takes no second reward from a repeated delivery', () => {
    const history = withAdvice({ epsilon: 0 });
    history.advise('solver');
    repeat(2, () => history.add('PlanPenalised', { test: 'hack', choices: ['advice'] }, 'lesson'));
    expect(history.item('solver', 'a')).toMatchObject({ uses: 1, rewardSum: -0.5 });
  });

  test('takes back a reward whose test is retracted', () => {
    const history = withAdvice({ epsilon: 0 });
    history.advise('solver', { features: ['x'] });
    history.add('PlanPenalised', { test: 'hack', choices: ['advice'] });
    expect(history.item('solver', 'a').bias).toBeLessThan(0);
    history.add('TestRetracted', { test: 'hack', reason: '' });
    expect(history.item('solver', 'a')).toMatchObject({ uses: 0, rewardSum: 0, bias: 0, weights: new Map([['x', 0]]) });
  });

  test('gives each route its own facts, and a round its reward once', () => {
    const history = withAdvice({});
    history.addItems('hacker', 'route', { semantic: [], stress: [], antihash: [] });
    history.advise('hacker', { kind: 'route' });
    const facts = { generated: 4, valid: 4, failedCompiles: 0, breaks: [] };
    const routes = [
      { ...facts, route: 'semantic' as const },
      { ...facts, route: 'stress' as const, breaks: [{ test: 'hack', verdict: 'TLE' as const }] },
    ];
    for (const id of ['one', 'two'])
      history.add('RouteRewarded', { test: 'hack', order: 'route', choices: [], routes }, id);
    expect(['semantic', 'stress', 'antihash'].map((id) => history.item('hacker', id))).toMatchObject([
      { uses: 1, rewardSum: 0.2 },
      { uses: 1, rewardSum: expect.closeTo(0.2 + 0.6 / 4 + 0.2 * 0.8) },
      { uses: 0 },
    ]);
  });
});

describe('retirement', () => {
  test('takes a harmful item out after exactly 20 uses', () => {
    const history = withAdvice({ epsilon: 1 });
    const chosen = repeat(200, () => play(history, (id) => (id === 'b' ? -4 : 0)));
    expect(retired(history)).toEqual(['b']);
    expect(chosen.filter((id) => id === 'b')).toHaveLength(20);
  });

  test('spares every item on a set that is hard for all, which the paper’s rule does not', () => {
    const results = [true, false].map((retireOnlyBelowRoleMean) => {
      const history = withAdvice({ epsilon: 1, retireOnlyBelowRoleMean });
      repeat(200, () => play(history, () => -7));
      return retired(history);
    });
    expect(results).toEqual([[], ['a', 'b', 'c']]);
  });

  test('spares the last family and every route', () => {
    const history = withAdvice({ ...policies.paper, epsilon: 1 });
    history.addItems('oracle', 'family', { search: [], dp: [] });
    history.addItems('hacker', 'route', { stress: [] });
    repeat(80, () => {
      history.advise('oracle', { kind: 'family' });
      history.advise('hacker', { kind: 'route' });
      history.add('SuiteConcluded', {
        choices: ['family'],
        ending: 'crashed',
        certified: [],
        target: 50,
        independentJudge: 'agrees',
      });
      const routes = [{ route: 'stress' as const, generated: 1, valid: 0, failedCompiles: 0, breaks: [] }];
      history.add('HackRoundSurvived', { order: 'route', choices: [], routes });
      history.finish();
    });
    expect(retired(history, 'oracle')).toHaveLength(1);
    expect(history.item('hacker', 'stress')).toMatchObject({ uses: 80, retired: false });
  });
});

describe('a hint born from a failure', () => {
  const overflow = 'WA on overflow inputs: The sum of all values passes the range of int.';
  const hints = (history: History) => [...history.networks.stores.oracle.items.values()];

  function hinted(...texts: string[]) {
    const history = withAdvice({ epsilon: 0 });
    for (const [at, hint] of texts.entries())
      history.add('GeneratorHintLearned', { test: `t${at}`, hint, tags: [`tag${at}`] });
    return history;
  }

  test('is merged with its near-duplicate, and offered for the tags of both', () => {
    const history = hinted(
      'TLE on path inputs: Deep.',
      overflow,
      'WA on overflow inputs: The sums of the values pass the range of an int!',
    );
    expect(hints(history)).toMatchObject([{}, { text: expect.stringContaining(overflow), born: { failures: 2 } }]);
    for (const tag of ['tag1', 'tag2'])
      expect(history.advise('oracle', { tags: [tag] })).toEqual([hints(history)[1].id]);
  });

  test('stays apart from another, however short both are', () => {
    expect(hints(hinted('TLE on path inputs: Deep.', 'TLE on star inputs: Wide.'))).toHaveLength(2);
  });

  test('goes when every test that taught it is retracted', () => {
    const history = hinted(overflow, overflow);
    const left = ['t0', 't1'].map(
      (hack) => (history.add('TestRetracted', { test: hack, reason: '' }), hints(history).length),
    );
    expect(left).toEqual([1, 0]);
  });

  test('takes the place of the worst one in a full store', () => {
    const history = hinted(...repeat(32, (at) => `case ${at}`));
    const worst = hints(history)[7];
    worst.bias = -0.2;
    history.add('GeneratorHintLearned', { test: 'new', hint: overflow, tags: [] });
    expect(hints(history)).toHaveLength(32);
    expect(hints(history)).not.toContain(worst);
  });
});
