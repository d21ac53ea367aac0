import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import type { DataOf } from '../../../src/events/event.ts';
import { roleDigests } from '../../../src/projections/networks/digest.ts';
import type { SkillGraph } from '../../../src/projections/networks/graph.ts';
import { policies } from '../../../src/projections/networks/policies.ts';
import { slateGradient } from '../../../src/projections/networks/reinforce.ts';
import { seededRandom } from '../../../src/random.ts';
import { History } from './support.ts';

const roads = 'Find the shortest path between two cities along weighted roads.';
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

function experienced(settings = policies.default) {
  const history = new History(settings);
  history.solved('The cheapest path from the capital to all cities.', ['graphs', 'shortest paths']);
  history.solved('Count the roads on a path whose digits add up.', ['graphs', 'dp', 'math']);
  history.solved('Find a string of roads between cities.', ['strings', 'graphs']);
  return history;
}

/** The method's formulas, written out apart from the code under test. */
function logProbability(graph: SkillGraph, routed: DataOf<'SkillsRouted'>) {
  const left = new Map(routed.pool.map(({ id }) => [id, 0]));
  for (const { node, similarity } of routed.neighbours) {
    for (const { weight, skills, weights } of graph.sources.get(node)!.branches) {
      for (const [link, place] of skills.entries()) {
        const { id, standing } = graph.skills[place];
        if (left.has(id)) left.set(id, left.get(id)! + similarity * weight * weights[link] * standing);
      }
    }
  }
  return sum(
    routed.draws.map(({ id }) => {
      const own = left.get(id)!;
      const ratios = [...left.values()].map((score) => Math.exp((score - own) / routed.temperature));
      left.delete(id);
      return -Math.log(sum(ratios));
    }),
  );
}

describe('the slate', () => {
  test('has the gradient that finite differences give, for every w_qm and w_ms', () => {
    const property = fc.property(fc.nat(), fc.constantFrom(policies.default, policies.paper), (seed, policy) => {
      const history = experienced({ ...policy, pool: 6, slate: 3 });
      const { graph } = history.networks;
      const random = seededRandom(seed);
      for (const skill of graph.skills) skill.standing = 0.5 + random();
      for (const { branches } of graph.sources.values()) branches[0].weight = 0.5 + random();
      const routed = history.route(roads, ['graphs'], seed);
      const slope = (values: any, key: string | number) => {
        const [value, step] = [values[key], 1e-6];
        const [above, below] = [step, -step].map((by) => ((values[key] = value + by), logProbability(graph, routed)));
        values[key] = value;
        return (above - below) / (2 * step);
      };

      const { branches, bySkill, importance } = slateGradient(graph, routed, history.settings);
      expect(importance).toBe(1);
      expect(branches).toHaveLength(routed.neighbours.length);
      expect(Math.max(...branches.map(({ byWeight }) => Math.abs(byWeight)))).toBeGreaterThan(0.01);
      for (const { branch, reach, byWeight } of branches) {
        expect(byWeight).toBeCloseTo(slope(branch, 'weight'), 5);
        for (const [link, skill] of branch.skills.entries()) {
          expect(reach * bySkill[skill]).toBeCloseTo(slope(branch.weights, link), 5);
        }
      }
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('is drawn as often as its logged probabilities say', () => {
    const history = experienced({ ...policies.default, pool: 4, slate: 2, temperature: 1.5 });
    const seen = new Map<string, { count: number; probability: number }>();
    const trials = 4000;
    for (let seed = 0; seed < trials; seed++) {
      const [first, second] = history.route(roads, ['graphs'], seed).draws;
      const key = `${first.id} ${second.id}`;
      seen.set(key, { count: (seen.get(key)?.count ?? 0) + 1, probability: first.probability * second.probability });
    }
    expect(seen.size).toBe(4 * 3);
    expect(sum([...seen.values()].map(({ probability }) => probability))).toBeCloseTo(1, 12);
    const squares = [...seen.values()].map(({ count, probability: p }) => (count - trials * p) ** 2 / (trials * p));
    // The 99.9th percentile of χ² with 11 degrees of freedom.
    expect(sum(squares)).toBeLessThan(31.3);
  });

  test('is logged with path terms that add up to each score', () => {
    const history = experienced();
    history.skill('flood').standing = 2;
    const routed = history.route(roads, ['graphs']);
    const totals = routed.pool.map(() => 0);
    for (const { similarity, branches } of routed.neighbours) {
      for (const { weight, places, weights } of branches) {
        for (const [link, place] of places.entries()) totals[place] += similarity * weight * weights[link];
      }
    }
    for (const [place, { score, standing }] of routed.pool.entries())
      expect(totals[place] * standing).toBeCloseTo(score, 12);
    expect(sum(routed.draws.map(({ probability }) => Math.log(probability)))).toBeCloseTo(
      logProbability(history.networks.graph, routed),
      9,
    );
  });

  test('is full, and led by the fitting skill, before anything is learned', () => {
    const { pool, draws } = new History().route(roads);
    expect(pool[0].id).toBe('dijkstra');
    expect(new Set(draws.map(({ id }) => id)).size).toBe(5);
  });

  test('is uniform for a statement that is like nothing', () => {
    expect(new History().route('???').draws.map(({ probability }) => probability)).toEqual(
      [8, 7, 6, 5, 4].map((n) => 1 / n),
    );
  });
});

describe('a reward', () => {
  test.each([
    [10, 0, 1],
    [0, 10, -1],
  ])('of %i against %i tests moves the probability of the slate by the sign %i', (withSkills, plain, sign) => {
    const history = experienced(policies.paper);
    const routed = history.route(roads, ['graphs']);
    const before = logProbability(history.networks.graph, routed);
    history.compare(withSkills, plain, [routed.draws[0].id]);
    expect(Math.sign(logProbability(history.networks.graph, routed) - before)).toBe(sign);
  });

  test('leaves the graph alone if no skill was picked', () => {
    const history = experienced();
    const before = roleDigests(history.networks);
    history.route(roads);
    history.compare(10, 0, []);
    expect(roleDigests(history.networks)).toEqual(before);
  });

  test('of equal drafts moves the links under R_with, and not under ΔR', () => {
    const moves = (baselineWeight: number) => {
      const history = experienced({ ...policies.paper, rewards: { ...policies.paper.rewards, baselineWeight } });
      const before = roleDigests(history.networks).solver;
      history.compare(10, 10, [history.route(roads).draws[0].id]);
      return roleDigests(history.networks).solver !== before;
    };
    expect([moves(0), moves(1)]).toEqual([true, false]);
  });

  test('keeps the weights within their clips, at any rate', () => {
    const runs = fc.array(fc.tuple(fc.nat(10), fc.nat(10)), { minLength: 5 });
    const property = fc.property(
      runs,
      fc.constantFrom(0.05, 1000),
      fc.constantFrom(1, 8),
      (results, rate, largestNodeWeight) => {
        const history = experienced({ ...policies.default, rate, largestNodeWeight });
        for (const [withSkills, plain] of results)
          history.compare(withSkills, plain, [history.route(roads).draws[0].id]);
        for (const { weight, weights } of [...history.networks.graph.sources.values()].flatMap(
          ({ branches }) => branches,
        )) {
          expect(weight).toBeGreaterThanOrEqual(1e-8);
          expect(weight).toBeLessThanOrEqual(largestNodeWeight);
          expect(sum(weights)).toBeCloseTo(8, 9);
          expect(Math.min(...weights)).toBeGreaterThan(0);
        }
        for (const { standing } of history.networks.graph.skills) expect(standing >= 0 && standing <= 3).toBe(true);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe('standings', () => {
  function train(history: History, runs: number, effects: Record<string, number>) {
    const random = seededRandom(runs);
    for (let run = 0; run < runs; run++) {
      const picked = history
        .route(roads, ['graphs'])
        .draws.map(({ id }) => id)
        .filter(() => random() < 0.6);
      const plain = 3 + Math.floor(3 * random());
      // The plan adds 2 tests, which is no skill's doing.
      history.compare(plain + 2 + sum(picked.map((id) => effects[id] ?? 0)), plain, picked);
      history.finish();
    }
  }

  test('tell a skill that helps from one that misleads and one that does nothing', () => {
    const history = experienced();
    train(history, 300, { bridges: 3, dijkstra: -3 });
    expect(history.skill('bridges').worth.value).toBeGreaterThan(0.1);
    expect(history.skill('dijkstra').worth.value).toBeLessThan(-0.1);
    expect(Math.abs(history.skill('flood').worth.value)).toBeLessThan(0.05);
    const order = history.route(roads, ['graphs']).pool.map(({ id }) => id);
    expect(order[0]).toBe('bridges');
    expect(order.indexOf('flood')).toBeLessThan(order.indexOf('dijkstra'));
  });

  test('follow a change of model', () => {
    const history = experienced();
    train(history, 600, { bridges: 3 });
    train(history, 600, { bridges: -3 });
    expect(history.skill('bridges').worth.value).toBeLessThan(0);
  });

  test('stay at 1 under the paper’s policy', () => {
    const history = experienced(policies.paper);
    train(history, 20, { bridges: 3 });
    expect(new Set(history.networks.graph.skills.map(({ standing }) => standing))).toEqual(new Set([1]));
  });
});
