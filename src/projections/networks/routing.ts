import type { LearningSettings } from '../../events/schemas/settings.ts';
import { largest } from '../../similarity/nearest.ts';
import type { Branch, SkillGraph } from './graph.ts';
import type { Neighbour } from './neighbours.ts';

/** The best skills, as places in the graph, with their scores and the temperature at which they are drawn. */
export interface Pool {
  skills: number[];
  scores: number[];
  temperature: number;
}

/** For every skill: its standing times the sum of Sim · w_qm · w_ms over its paths, or -Infinity if it has none. */
export function scoreSkills(graph: SkillGraph, neighbours: Neighbour[]): number[] {
  const scores = Array<number>(graph.skills.length).fill(-Infinity);
  for (const { source, similarity } of neighbours) {
    for (const { weight, skills, weights } of source.branches) {
      const reach = similarity * weight;
      for (let link = 0; link < skills.length; link++) {
        const skill = skills[link]!;
        const known = scores[skill]!;
        scores[skill] = (known > 0 ? known : 0) + reach * weights[link]!;
      }
    }
  }
  for (let place = 0; place < scores.length; place++) {
    const { removed, standing } = graph.skills[place]!;
    scores[place] = removed ? -Infinity : standing * scores[place]!;
  }
  return scores;
}

export function temperatureOf(scores: number[], settings: LearningSettings): number {
  const count = Math.max(1, scores.length);
  const mean = scores.reduce((sum, score) => sum + score, 0) / count;
  const variance = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0) / count;
  return Math.max(settings.temperatureFloor, settings.temperature * Math.sqrt(variance));
}

export function poolOf(graph: SkillGraph, neighbours: Neighbour[], settings: LearningSettings): Pool {
  const all = scoreSkills(graph, neighbours);
  const skills = largest(all, settings.pool);
  const scores = skills.map((place) => all[place]!);
  return { skills, scores, temperature: temperatureOf(scores, settings) };
}

const notesPerKind = 2;

/** Below this, a neighbour shares little but common words, and its notes would only distract. */
const leastSimilarityForNotes = 0.1;

/** What the nearest analyses and contrasts have to tell the Solver. */
export function notesOf(neighbours: Neighbour[]): string[] {
  const best = (kind: Branch['kind'], opening: string): string[] => {
    const notes = neighbours
      .filter(({ similarity }) => similarity >= leastSimilarityForNotes)
      .flatMap(({ source, similarity }) =>
        source.branches
          .filter((branch) => branch.kind === kind && branch.note)
          .map((branch) => ({ note: branch.note, reach: (similarity * branch.weight) / branch.startingWeight })),
      )
      .sort((one, other) => other.reach - one.reach);
    return [...new Set(notes.map(({ note }) => `${opening}: ${note}`))].slice(0, notesPerKind);
  };
  return [
    ...best('analysis', 'A similar problem was solved like this'),
    ...best('contrast', 'Warning, a program for a similar problem went wrong like this'),
  ];
}
