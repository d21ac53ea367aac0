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
  const all = graph.skills;
  const shares = new Float64Array(all.length).fill(-Infinity);
  const present = all.map((_, place) => place).filter((place) => !all[place]!.removed);
  const vote = (voters: number[], claimOf: (place: number) => number): void => {
    const claims = voters.map(claimOf);
    const sum = claims.reduce((total, claim) => total + claim, 0);
    voters.forEach((place, at) => {
      if (claims[at]! > 0) shares[place] = Math.max(0, shares[place]!) + claims[at]! / sum;
    });
  };
  const nearness = (place: number): number => {
    const { id, tags, document } = all[place]!;
    const fit = tags.filter((tag) => known.tags.includes(tag)).length / tags.length;
    return fit ** 3 * (byText[document]! + cosineFloor) * (known.used.includes(id) ? usedFactor : 1);
  };
  for (const tag of known.tags)
    vote(
      present.filter((place) => all[place]!.tags.includes(tag)),
      nearness,
    );
  vote(
    present.filter((place) => known.used.includes(all[place]!.id)),
    () => 1,
  );
  if (shares.every((share) => share < 0)) vote(present, (place) => byText[all[place]!.document]! ** 2);
  const skills = largest(shares, linksPerNode);
  return linksOf(
    skills,
    skills.map((place) => shares[place]!),
  );
}
