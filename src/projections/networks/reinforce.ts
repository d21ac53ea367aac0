import type { DataOf } from '../../events/event.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { softmax } from './draws.ts';
import { type Branch, linkSum, type SkillGraph } from './graph.ts';
import type { Neighbour } from './neighbours.ts';
import { scoreSkills, temperatureOf } from './routing.ts';

const smallestWeight = 1e-8;
const largestImportance = 10;

/** The gradient of a slate's log-probability, with the temperature held constant. */
export interface SlateGradient {
  /** The slate's probability under these weights over its logged one, capped. It is 1 unless history is refolded. */
  importance: number;
  /** Of every skill, under these weights. */
  scores: number[];
  /** The slate, as places in the graph. */
  offered: number[];
  /** By skill: ∂/∂(the sum of its paths). Times a branch's `reach`, it is ∂/∂w_ms. */
  bySkill: number[];
  /** `byWeight` is ∂/∂w_qm. */
  branches: { branch: Branch; reach: number; byWeight: number }[];
}

/** The logged neighbours as this graph has them. Settings with fewer neighbours keep the nearest. */
export function loggedNeighbours(
  graph: SkillGraph,
  routed: DataOf<'SkillsRouted'>,
  settings: LearningSettings,
): Neighbour[] {
  const neighbours: Neighbour[] = [];
  let problems = 0;
  for (const { node, similarity } of routed.neighbours) {
    const source = graph.sources.get(node);
    if (source && (source.branches[0]?.kind === 'skill' || problems++ < settings.neighbours)) {
      neighbours.push({ source, similarity });
    }
  }
  return neighbours;
}

/** Takes the logged neighbours, pool and slate, and the graph's own weights: so a refold needs no other code. */
export function slateGradient(
  graph: SkillGraph,
  routed: DataOf<'SkillsRouted'>,
  settings: LearningSettings,
): SlateGradient {
  const neighbours = loggedNeighbours(graph, routed, settings);
  const all = scoreSkills(graph, neighbours);
  const pool = routed.pool.map(({ id }) => graph.skillPlaces.get(id) ?? -1);
  const scores = pool.map((skill) => Math.max(0, all[skill] ?? 0));
  const temperature = temperatureOf(scores, settings);
  const distribution = softmax(scores, temperature);

  const byScore = scores.map(() => 0);
  const drawn: number[] = [];
  let importance = 1;
  for (const { id, probability } of routed.draws) {
    const chances = distribution(drawn);
    const place = routed.pool.findIndex((candidate) => candidate.id === id);
    for (let at = 0; at < chances.length; at++) byScore[at]! += (Number(at === place) - chances[at]!) / temperature;
    importance *= chances[place]! / probability;
    drawn.push(place);
  }

  const bySkill = Array<number>(all.length).fill(0);
  for (const [place, skill] of pool.entries()) {
    if (skill >= 0) bySkill[skill] = byScore[place]! * graph.skills[skill]!.standing;
  }
  const branches: SlateGradient['branches'] = [];
  for (const { source, similarity } of neighbours) {
    for (const branch of source.branches) {
      let sum = 0;
      for (let link = 0; link < branch.skills.length; link++)
        sum += bySkill[branch.skills[link]!]! * branch.weights[link]!;
      if (branch.skills.length > 0)
        branches.push({ branch, reach: similarity * branch.weight, byWeight: similarity * sum });
    }
  }
  const offered = drawn.map((place) => pool[place]!).filter((skill) => skill >= 0);
  return { importance: Math.min(largestImportance, importance), scores: all, offered, bySkill, branches };
}

function clip(value: number, low: number, high: number): number {
  return value < low ? low : Math.min(value, high);
}

export function reinforce(
  graph: SkillGraph,
  gradient: SlateGradient,
  reward: number,
  settings: LearningSettings,
): void {
  const step = settings.rate * gradient.importance * reward;
  if (step === 0) return;
  for (const { branch, reach, byWeight } of gradient.branches) {
    const { skills, weights } = branch;
    branch.weight = clip(branch.weight + step * byWeight, smallestWeight, settings.largestNodeWeight);
    let sum = 0;
    for (let link = 0; link < skills.length; link++) {
      const change = step * reach * (gradient.bySkill[skills[link]!] ?? 0);
      sum += weights[link] = clip(weights[link]! + change, smallestWeight, linkSum);
    }
    for (let link = 0; link < skills.length; link++) weights[link]! *= linkSum / sum;
  }
}
