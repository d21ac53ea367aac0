import type { Role } from '../../events/schemas/common.ts';
import { seedOf } from '../../random.ts';

// A world is the truth of a simulation. The learner sees only the events that come of it.

export interface SimulatedProblem {
  id: string;
  statement: string;
  tags: string[];
  rating?: number;
}

export interface Described {
  id: string;
  tags: string[];
}

/** What a skill in the slate does for a problem. */
export interface SkillEffect {
  /** The chance that the model picks it. The model sees tags, and not whether the skill helps. */
  picked: number;
  /** What it then adds to the log-odds of a right draft. */
  effect: number;
}

export interface World {
  name: WorldName;
  skill(skill: Described, problem: SimulatedProblem): SkillEffect;
  /** What an item adds to the log-odds that its role's step succeeds. */
  item(role: Role, item: Described, problem: SimulatedProblem): number;
  /** One item of advice per role, which wrecks the step with the chance `wreckChance`. */
  harmful: Record<Role, string>;
  /** The chance that the Planner names each true tag. */
  tagRecall: number;
  /** The log-odds of a right draft without help. */
  ease(problem: SimulatedProblem): number;
}

export const wreckChance = 0.9;

/** A fixed number in [0, 1) for each key. */
type Hidden = (key: string) => number;

const sharedTags = (one: Described, other: Described): string[] => one.tags.filter((tag) => other.tags.includes(tag));

type Truth = Pick<World, 'skill' | 'tagRecall' | 'ease'>;

const skillTruths = {
  /** A skill helps, does nothing or misleads, and does so in proportion to how well its tags fit. */
  steady: (hidden: Hidden): Truth => ({
    ease,
    tagRecall: 0.7,
    skill(skill, problem) {
      const fit = sharedTags(skill, problem).length / skill.tags.length;
      const character = hidden(skill.id);
      const direction = character < 0.4 ? 1 : character < 0.75 ? 0 : -1;
      return { picked: 0.15 + 0.75 * fit, effect: 1.5 * direction * fit };
    },
  }),

  /** No skill is good or bad in itself: each has a worth of its own under each tag. The model is more careless. */
  fickle: (hidden: Hidden): Truth => ({
    ease,
    tagRecall: 0.5,
    skill(skill, problem) {
      const worths = sharedTags(skill, problem).map((tag) => 2.5 * hidden(`${skill.id} ${tag}`) - 1);
      const effect = worths.length === 0 ? -0.2 : worths.reduce((sum, worth) => sum + worth) / worths.length;
      return { picked: worths.length === 0 ? 0.4 : 0.7, effect };
    },
  }),

  /**
   * Easy and hard problems need different skills, and the model mostly knows one that helps when it sees it.
   * A problem is also easier or harder for the model than its rating says, which both drafts feel.
   */
  layered: (hidden: Hidden): Truth => ({
    ease: (problem) => ease(problem) + 6 * hidden(`ease ${problem.id}`) - 3,
    tagRecall: 0.6,
    skill(skill, problem) {
      if (sharedTags(skill, problem).length === 0) return { picked: 0.05, effect: -0.3 };
      const character = hidden(`${skill.id} ${ease(problem) < 0 ? 'hard' : 'easy'}`);
      if (character < 0.25) return { picked: 0.9, effect: 1.5 };
      return { picked: 0.5, effect: character < 0.75 ? 0 : -1.5 };
    },
  }),
};

export type WorldName = keyof typeof skillTruths;

/** `advice` lists each role's starting advice. */
export function createWorld(name: WorldName, seed: number, advice: Record<Role, string[]>): World {
  const known = new Map<string, number>();
  const hidden: Hidden = (key) => {
    if (!known.has(key)) known.set(key, seedOf('world', seed, key) / 2 ** 32);
    return known.get(key)!;
  };
  const harmful = Object.entries(advice).map(([role, ids]) => [
    role,
    ids[Math.floor(hidden(`harm ${role}`) * ids.length)],
  ]);
  return {
    name,
    ...skillTruths[name](hidden),
    harmful: Object.fromEntries(harmful) as World['harmful'],
    item(role, item, problem) {
      const applies = item.tags.length === 0 || sharedTags(item, problem).length > 0;
      return applies && hidden(`${role} ${item.id}`) < 0.4 ? 0.5 : 0;
    },
  };
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The ease that a rating gives: even odds at 1700. */
function ease({ rating = 1700 }: SimulatedProblem): number {
  return (1700 - rating) / 500;
}

/** The Planner's guess: some of the true tags, and half the time one of another problem's. */
export function predictTags(
  world: World,
  problem: SimulatedProblem,
  other: SimulatedProblem,
  random: () => number,
): string[] {
  const tags = problem.tags.filter(() => random() < world.tagRecall);
  if (random() < 0.5) tags.push(other.tags[Math.floor(random() * other.tags.length)]!);
  return [...new Set(tags)];
}
