import { blobRefOf } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import { excerpt } from '../../excerpt.ts';
import type { Problem } from '../../problems/problem.ts';
import type { SkillGraph } from '../../projections/networks/graph.ts';
import { nearestSkills } from '../../projections/networks/linking.ts';
import { blocksOf, contrastOf } from './submissions.ts';

/** What a problem teaches without a model; nothing if it has no tag, editorial or accepted submission. */
export function study(graph: SkillGraph, problem: Problem): DataOf<'ProblemStudied'> | undefined {
  const { id, statement, tags, editorial = '', submissions = [] } = problem;
  const accepted = submissions.find(({ verdict }) => verdict === 'AC');
  const blocks = accepted ? blocksOf(accepted) : [];
  if (tags.length === 0 && editorial.trim() === '' && !accepted) return undefined;
  const text = [statement, editorial, ...blocks].join('\n');
  const { skills, weights } = nearestSkills(graph, { text, tags, used: [] });
  const outline = blocks.length > 1 ? `with the parts ${blocks.join(', ')}` : undefined;
  const analysis = editorial.trim() || outline;
  return {
    problemId: id,
    statement: blobRefOf(statement),
    tags,
    links: skills
      .map((skill, link) => ({ skill: graph.skills[skill]!.id, share: Number(weights[link]!.toPrecision(3)) }))
      .filter(({ share }) => share > 0),
    analysis: analysis && excerpt(analysis, 600),
    contrast: contrastOf(submissions),
  };
}
