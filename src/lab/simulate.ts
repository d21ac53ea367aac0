import pLimit from 'p-limit';
import type { Learner } from '../actors/learning/learner.ts';
import { UsageError } from '../errors.ts';
import type { FileBlobs } from '../events/blobs.ts';
import { Role } from '../events/schemas/common.ts';
import type { Chooser } from '../projections/networks/choose.ts';
import type { Networks } from '../projections/networks/networks.ts';
import { seededRandom, seedOf } from '../random.ts';
import { playEpisode, simulatedProgram } from './simulate/episode.ts';
import { measure, type Standing } from './simulate/regret.ts';
import { createWorld, predictTags, type SimulatedProblem, type World, type WorldName } from './simulate/worlds.ts';

export interface SimulationOptions {
  problems: number;
  seed: number;
  world?: WorldName;
  onPoint?: (point: CurvePoint) => void;
}

export interface CurvePoint extends Standing {
  problems: number;
}

export interface Simulation {
  curve: CurvePoint[];
  /** The number of problems that regret is measured on, and of those left to learn from. */
  heldOut: number;
  distinct: number;
  world: World;
}

const mostHeldOut = 200;

/** 0, 50, 100, 200, 500, 1000, 2000, … */
function isRound(count: number): boolean {
  return count === 0 || (count >= 50 && /^[125]0+$/.test(String(count)));
}

export function shuffled<Member>(members: Member[], seed: number): Member[] {
  const random = seededRandom(seedOf('order', seed));
  const keyed = members.map((member) => ({ member, key: random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ member }) => member);
}

function startingAdvice({ stores }: Networks): Record<Role, string[]> {
  const ids = (role: Role): string[] =>
    [...stores[role].items.values()].filter((item) => item.kind === 'advice' && !item.born).map(({ id }) => id);
  return Object.fromEntries(Role.options.map((role) => [role, ids(role)])) as Record<Role, string[]>;
}

/** The problems that a simulation can use, of which it needs two. */
export function distinctTagged<Member extends SimulatedProblem>(set: Member[]): Member[] {
  const tagged = new Map(set.filter(({ tags }) => tags.length > 0).map((problem) => [problem.statement, problem]));
  if (tagged.size < 2)
    throw new UsageError(`A simulation needs 2 or more problems with tags; the set has ${tagged.size}.`);
  return [...tagged.values()];
}

/** Trains a learner on simulated outcomes. A set that is too short is gone through again. */
export async function simulate(
  learner: Pick<Learner, 'settings' | 'append' | 'networks'>,
  blobs: Pick<FileBlobs, 'put' | 'read'>,
  set: SimulatedProblem[],
  options: SimulationOptions,
): Promise<Simulation> {
  const { seed, problems } = options;
  const training = shuffled(distinctTagged(set), seed);
  const heldOut = training.splice(0, Math.min(mostHeldOut, Math.ceil(training.length / 5)));
  const world = createWorld(options.world ?? 'steady', seed, startingAdvice(learner.networks()));
  const predict = (problem: SimulatedProblem, random: () => number): string[] =>
    predictTags(world, problem, training[Math.floor(random() * training.length)]!, random);
  const probeRandom = seededRandom(seedOf('probes', seed));
  const probes = heldOut.map((problem) => ({ problem, predictedTags: predict(problem, probeRandom) }));
  const chooserFor = (networks: Networks): Chooser => ({
    networks,
    settings: learner.settings,
    blob: (ref) => blobs.read(ref),
  });

  const statements = training.slice(0, problems).map(({ statement }) => statement);
  await pLimit(16).map([simulatedProgram, ...statements], (text) => blobs.put(text));
  const curve: CurvePoint[] = [];
  for (let done = 0; ; done++) {
    if (isRound(done) || done === problems) {
      curve.push({ problems: done, ...measure(world, chooserFor(learner.networks()), probes) });
      options.onPoint?.(curve.at(-1)!);
    }
    if (done === problems) return { curve, heldOut: heldOut.length, distinct: training.length, world };
    const problem = training[done % training.length]!;
    const random = seededRandom(seedOf('run', seed, done));
    const predictedTags = predict(problem, random);
    await learner.append((networks, position) =>
      playEpisode({ world, chooser: chooserFor(networks), position, problem, predictedTags, random }),
    );
  }
}
