import type { Logged } from '../../src/events/event.ts';
import { simulate } from '../../src/lab/simulate.ts';
import { meanPassRateIfWrong } from '../../src/lab/simulate/episode.ts';
import { valueOfSlate } from '../../src/lab/simulate/regret.ts';
import { chanceOf, type SimulatedProblem, type World, wreckChance } from '../../src/lab/simulate/worlds.ts';
import type { Subject, Valuation, Witness } from '../../src/projections/estimate/evaluation.ts';
import { sample } from '../../src/projections/estimate/lottery.ts';
import { Study } from '../../src/projections/estimate/study.ts';
import { skillById } from '../../src/projections/networks/graph.ts';
import type { Networks } from '../../src/projections/networks/networks.ts';
import type { SettingsChanges } from '../../src/projections/networks/policies.ts';
import { seededRandom } from '../../src/random.ts';
import { learnerInMemory } from '../learning/support.ts';

export interface Scenario {
  subject: Extract<Subject, 'skills' | 'solver' | 'family'>;
  settings: SettingsChanges;
}

/** What a simulated run drew, by choice. */
type Drawn = Record<string, string[]>;

/** The world's exact mean reward for a subject's choice, given all that the run drew. */
function meanReward(
  subject: Scenario['subject'],
  world: World,
  networks: Networks,
  problem: SimulatedProblem,
  drawn: Drawn,
): number {
  const help = (role: 'planner' | 'solver' | 'oracle', kind = 'advice'): number =>
    drawn[`${role}-${kind}`]!.reduce(
      (sum, id) => sum + world.item(role, networks.stores[role].items.get(id)!, problem),
      0,
    );
  const wreck = (role: 'solver' | 'oracle'): number =>
    drawn[`${role}-advice`]!.includes(world.harmful[role]) ? wreckChance : 0;
  if (subject === 'family') {
    const works = chanceOf(world.ease(problem) + 1 + help('oracle', 'family') + help('oracle'));
    const { suiteCrashed, suiteFailedSelfCheck } = networks.settings!.rewards;
    return wreck('oracle') * suiteCrashed + (1 - wreck('oracle')) * (works + (1 - works) * suiteFailedSelfCheck);
  }
  const passRate = (right: number): number => right + (1 - right) * meanPassRateIfWrong;
  const slate = drawn.skills!.map((id) => world.skill(skillById(networks.graph, id)!, problem));
  const right = valueOfSlate(world.ease(problem) + help('planner') + help('solver'), slate);
  return (1 - wreck('solver')) * passRate(right) - passRate(chanceOf(world.ease(problem)));
}

const truthSamples = 4;

export interface Outcome {
  valuation: Valuation;
  /** The policy's mean reward in the logged situations, and the logged policy's. */
  truth: number;
  loggedTruth: number;
}

/** One simulated history, made by the real learner, with each scenario's estimate and its truth. */
export async function trial(
  set: SimulatedProblem[],
  runs: number,
  seed: number,
  scenarios: Scenario[],
  witness?: (scenario: number) => Witness,
): Promise<Outcome[]> {
  const events: Logged[] = [];
  const { learner, blobs } = await learnerInMemory({}, (event) => void events.push(event));
  const { world } = await simulate(learner, blobs, set, { problems: runs, seed });
  const random = seededRandom(seed);
  const sums = scenarios.map(() => ({ truth: 0, loggedTruth: 0 }));
  const problems = new Map(set.map((problem) => [problem.id, problem]));
  let run: { drawn: Drawn; problem?: SimulatedProblem } = { drawn: {} };

  const witnessFor =
    (at: number): Witness =>
    (held, observation) => {
      const mean = (ids: string[]): number =>
        meanReward(scenarios[at]!.subject, world, study.live.networks, run.problem!, {
          ...run.drawn,
          [held.choice]: ids,
        });
      for (let count = 0; count < truthSamples; count++)
        sums[at]!.truth += mean(sample(held.policy, random).drawn) / truthSamples;
      sums[at]!.loggedTruth += mean(held.drawn);
      witness?.(at)(held, observation);
    };
  const study: Study = new Study({
    arms: scenarios.map(({ subject, settings }, at) => ({ subject, variation: { settings }, witness: witnessFor(at) })),
    blob: blobs.read,
  });
  for (const event of events) {
    if ('draws' in event.data) run.drawn[event.id!] = event.data.draws.map(({ id }) => id);
    if (event.type === 'RunSimulated') run.problem = problems.get(event.data.problemId);
    study.learn(event);
    if (event.type === 'RunSimulated') run = { drawn: {} };
  }
  return study.arms.map(({ evaluation }, at) => {
    const valuation = evaluation.valuation();
    return {
      valuation,
      truth: sums[at]!.truth / valuation.samples,
      loggedTruth: sums[at]!.loggedTruth / valuation.samples,
    };
  });
}
