import { expect, test } from 'vitest';
import { learnerInMemory } from '../../bench/learning/support.ts';
import type { LearnerOptions } from '../../src/actors/learning/learner.ts';
import { simulate, type SimulationOptions } from '../../src/lab/simulate.ts';
import { valueOfSlate } from '../../src/lab/simulate/regret.ts';
import { chanceOf } from '../../src/lab/simulate/worlds.ts';
import { taggedSet } from '../support/tagged.ts';

async function simulated(problems: number, options: LearnerOptions & Partial<SimulationOptions> = {}, size = 240) {
  const { learner, blobs } = await learnerInMemory(options);
  const simulation = await simulate(learner, blobs, taggedSet(size), { problems, seed: 1, world: options.world });
  return { ...simulation, first: simulation.curve[0], last: simulation.curve.at(-1)!, networks: learner.networks() };
}

test('the value of a slate is the mean over what the model may pick', () => {
  const slate = [
    { picked: 0.5, effect: 2 },
    { picked: 0.9, effect: 0 },
    { picked: 0.2, effect: -1 },
  ];
  const expected = 0.4 * chanceOf(0) + 0.4 * chanceOf(2) + 0.1 * chanceOf(-1) + 0.1 * chanceOf(1);
  expect(valueOfSlate(0, slate)).toBeCloseTo(expected, 12);
});

test('the default policy learns faster than the paper’s, and stops giving harmful advice', async () => {
  const [ours, paper] = [await simulated(1500), await simulated(1500, { policy: 'paper' })];
  expect(ours.last.regret).toBeLessThan(0.6 * ours.first.regret);
  expect(ours.last.regret).toBeLessThan(paper.last.regret);
  expect(ours.last.helpfulAdvice).toBeGreaterThan(ours.first.helpfulAdvice);
  expect(ours.last.retired).toEqual({ harmful: 4, harmless: 0 });
  expect(ours.last.harmfulAdvice).toBe(0);
});

test.each(['fickle', 'layered'] as const)('it also learns in the world %s', async (world) => {
  const { first, last } = await simulated(500, { world });
  expect(last.regret).toBeLessThan(0.8 * first.regret);
});

test('the held-out problems are never learned from, and no run stays open', async () => {
  const { networks, heldOut, distinct } = await simulated(200, {}, 20);
  expect([heldOut, distinct, networks.runs.size]).toEqual([4, 16, 0]);
  expect(networks.graph.problems).toHaveLength(16);
});
