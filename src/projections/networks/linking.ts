import { cosines } from '../../similarity/lexical-index.ts';
import { jaccard, largest } from '../../similarity/nearest.ts';
import { termsOf } from '../../similarity/terms.ts';
import { type Links, linkSum, type SkillGraph } from './graph.ts';

const linksPerNode = 16;

/** A skill that a right program used counts as this much nearer. */
const usedBonus = 0.25;

/** Links with these shares, scaled to their fixed sum. */
export function linksOf(skills: number[], shares: number[]): Links {
  const sum = shares.reduce((total, share) => total + share, 0);
  return { skills, weights: shares.map((share) => (linkSum * share) / sum) };
}

/** The links of a new M node: to the skills nearest to what is known of a solution. */
export function nearestSkills(graph: SkillGraph, known: { text: string; tags: string[]; used: string[] }): Links {
  const byText = cosines(graph.skillTexts, termsOf(known.text));
  const tags = new Set(known.tags);
  const nearness = graph.skills.map((skill) => {
    const bonus = known.used.includes(skill.id) ? usedBonus : 0;
    const near = 0.5 * byText[skill.document]! + 0.5 * jaccard(tags, skill.tags) + bonus;
    return skill.removed || near === 0 ? -Infinity : near;
  });
  const skills = largest(nearness, linksPerNode);
  return linksOf(
    skills,
    skills.map((place) => nearness[place]! ** 2),
  );
}
