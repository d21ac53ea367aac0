import { cosines } from '../../similarity/lexical-index.ts';
import { largest } from '../../similarity/nearest.ts';
import { termsOf } from '../../similarity/terms.ts';
import { type Links, linkSum, type SkillGraph } from './graph.ts';

const linksPerNode = 16;

/** Added to each cosine, so that a text that names no technique leaves the choice to the tags. */
const cosineFloor = 0.05;

/** A skill that a right program used counts this many times. */
const usedFactor = 4;

/** Links with these shares, scaled to their fixed sum. */
export function linksOf(skills: number[], shares: number[]): Links {
  const sum = shares.reduce((total, share) => total + share, 0);
  return { skills, weights: shares.map((share) => (linkSum * share) / sum) };
}

/**
 * The links of a new M node. Each tag has one vote, which its skills share by their nearness: else a tag with many
 * skills would drown the others. So do the skills that were used; with neither, the text alone decides.
 */
export function nearestSkills(graph: SkillGraph, known: { text: string; tags: string[]; used: string[] }): Links {
  const byText = cosines(graph.skillTexts, termsOf(known.text));
  const shares = graph.skills.map(() => 0);
  const vote = (claims: number[]): void => {
    const sum = claims.reduce((total, claim, place) => total + (graph.skills[place]!.removed ? 0 : claim), 0);
    for (const [place, claim] of claims.entries()) {
      if (claim > 0 && !graph.skills[place]!.removed) shares[place]! += claim / sum;
    }
  };
  const nearness = graph.skills.map(({ id, tags, document }) => {
    const fit = tags.filter((tag) => known.tags.includes(tag)).length / tags.length;
    return fit ** 3 * (byText[document]! + cosineFloor) * (known.used.includes(id) ? usedFactor : 1);
  });
  for (const tag of known.tags)
    vote(graph.skills.map(({ tags }, place) => (tags.includes(tag) ? nearness[place]! : 0)));
  vote(graph.skills.map(({ id }) => Number(known.used.includes(id))));
  if (shares.every((share) => share === 0)) vote(graph.skills.map(({ document }) => byText[document]! ** 2));
  const skills = largest(
    shares.map((share) => share || -Infinity),
    linksPerNode,
  );
  return linksOf(
    skills,
    skills.map((place) => shares[place]!),
  );
}
