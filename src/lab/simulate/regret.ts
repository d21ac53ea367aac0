import { blobRefOf } from '../../events/blobs.ts';
import { Role } from '../../events/schemas/common.ts';
import { type Chooser, chooseItems } from '../../projections/networks/choose.ts';
import { draw, softmax } from '../../projections/networks/draws.ts';
import { findNeighbours } from '../../projections/networks/neighbours.ts';
import { poolOf } from '../../projections/networks/routing.ts';
import { seededRandom } from '../../random.ts';
import { termsOf } from '../../similarity/terms.ts';
import { featuresFor } from './episode.ts';
import { chanceOf, type SimulatedProblem, type SkillEffect, type World } from './worlds.ts';

export interface Probe {
  problem: SimulatedProblem;
  predictedTags: string[];
}

export interface Standing {
  /** How much less often a first draft is right with the policy's slate than with the best one. */
  regret: number;
  /** The share of the advice given that helps on its problem. */
  helpfulAdvice: number;
  /** The share of prompts that hold their role's harmful advice. */
  harmfulAdvice: number;
  /** Of the four harmful items, and of the other starting advice. */
  retired: { harmful: number; harmless: number };
}

const slatesPerProbe = 8;

/** The exact chance of a right draft, over every subset of the slate that the model may pick. */
export function valueOfSlate(logOdds: number, slate: SkillEffect[], from = 0): number {
  const skill = slate[from];
  if (!skill) return chanceOf(logOdds);
  const without = valueOfSlate(logOdds, slate, from + 1);
  if (skill.effect === 0) return without;
  return skill.picked * valueOfSlate(logOdds + skill.effect, slate, from + 1) + (1 - skill.picked) * without;
}

function regretOn({ problem, predictedTags }: Probe, world: World, chooser: Chooser, random: () => number): number {
  const { networks, settings, blob } = chooser;
  const { graph } = networks;
  const query = {
    statement: blobRefOf(problem.statement),
    tags: predictedTags,
    text: { terms: termsOf(problem.statement) },
  };
  const pool = poolOf(graph, findNeighbours(graph, query, settings, blob), settings);
  const effects = graph.skills.map((skill) => world.skill(skill, problem));
  const size = Math.min(settings.slate, pool.skills.length);
  const best = effects
    .filter((_, skill) => !graph.skills[skill]!.removed)
    .sort((one, other) => other.picked * other.effect - one.picked * one.effect)
    .slice(0, size);
  const ease = world.ease(problem);
  let value = 0;
  for (let sample = 0; sample < slatesPerProbe; sample++) {
    const slate = draw(softmax(pool.scores, pool.temperature), size, random);
    value += valueOfSlate(
      ease,
      slate.map(({ place }) => effects[pool.skills[place]!]!),
    );
  }
  return valueOfSlate(ease, best) - value / slatesPerProbe;
}

/** Measures the policy on problems that it never learns from. The same weights give the same figures. */
export function measure(world: World, chooser: Chooser, probes: Probe[]): Standing {
  const { networks, settings } = chooser;
  const random = seededRandom(0);
  let [regret, harmful, helpful, given] = [0, 0, 0, 0];
  for (const [seed, probe] of probes.entries()) {
    regret += regretOn(probe, world, chooser, random);
    for (const role of Role.options) {
      const tags = role === 'planner' ? [] : probe.predictedTags;
      const request = { of: 'items', role, kind: 'advice', features: featuresFor(tags), tags } as const;
      const { draws } = chooseItems(networks.stores[role], request, settings, { seed, position: 0 });
      if (draws.some(({ id }) => id === world.harmful[role])) harmful++;
      const { items } = networks.stores[role];
      helpful += draws.filter(
        ({ id }) => id !== world.harmful[role] && world.item(role, items.get(id)!, probe.problem) > 0,
      ).length;
      given += draws.length;
    }
  }
  const retired = { harmful: 0, harmless: 0 };
  for (const role of Role.options) {
    for (const item of networks.stores[role].items.values()) {
      if (item.retired && !item.born) retired[item.id === world.harmful[role] ? 'harmful' : 'harmless']++;
    }
  }
  return {
    regret: regret / probes.length,
    helpfulAdvice: helpful / Math.max(1, given),
    harmfulAdvice: harmful / probes.length / Role.options.length,
    retired,
  };
}
