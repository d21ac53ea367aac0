import type { BlobRef } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import { excerpt } from '../../excerpt.ts';
import type { Branch, Links, SkillGraph, Source } from './graph.ts';
import { linksOf, nearestSkills } from './linking.ts';

const longestNote = 700;

/** Of each kind, per problem. The oldest gives way, so a problem solved again and again gains no extra votes. */
const mostBranches = { skill: 1, analysis: 1, contrast: 3 };
const startingWeightsWithBoth = { skill: 1, analysis: 0.4, contrast: 0.2 };

interface Subject {
  problemId: string;
  statement: BlobRef;
  tags: string[];
}

/** Where in the log a lesson stands, and whether its run could see more than a contestant. */
export interface Origin {
  position: number;
  privileged: boolean;
}

export interface OpenContrast {
  source: Source;
  branch: Branch;
}

function sourceFor(graph: SkillGraph, { problemId, statement, tags }: Subject, origin: Origin): Source {
  let source = graph.problemsByStatement.get(statement);
  if (!source) {
    source = { id: origin.position, name: problemId, text: statement, tags: [], branches: [], privileged: false };
    graph.problems.push(source);
    graph.problemsByStatement.set(statement, source);
    graph.sources.set(source.id, source);
  }
  // Predicted tags never replace true ones.
  if (tags.length > 0 && (origin.privileged || !source.privileged)) source.tags = [...new Set(tags)];
  source.privileged ||= origin.privileged;
  return source;
}

/** Moves each w_qm to the starting weight that the problem's mix of nodes calls for, keeping what was learned. */
function rebalance(source: Source): void {
  const linked = source.branches.filter((branch) => branch.skills.length > 0);
  const hasBoth = new Set(linked.map((branch) => branch.kind)).size > 1;
  for (const branch of linked) {
    const startingWeight = hasBoth ? startingWeightsWithBoth[branch.kind] : 1;
    branch.weight *= startingWeight / branch.startingWeight;
    branch.startingWeight = startingWeight;
  }
}

function attach(source: Source, id: number, kind: Branch['kind'], links: Links, note: string | undefined): Branch {
  const branch: Branch = { id, kind, weight: 1, startingWeight: 1, skills: links.skills, weights: links.weights };
  if (note) branch.note = excerpt(note, longestNote);
  const sameKind = source.branches.filter((other) => other.kind === kind);
  if (sameKind.length >= mostBranches[kind]) source.branches.splice(source.branches.indexOf(sameKind[0]!), 1);
  source.branches.push(branch);
  rebalance(source);
  return branch;
}

export function learnAnalysis(graph: SkillGraph, lesson: DataOf<'AnalysisLearned'>, origin: Origin): void {
  const source = sourceFor(graph, lesson, origin);
  const text = lesson.blocks.join('; ');
  const known = source.branches.find((branch) => branch.kind === 'analysis' && branch.skills.length > 0);
  // An analysis that is there already keeps the weights that it has learned.
  if (known && text) known.note = excerpt(text, longestNote);
  if (known) return;
  const links = nearestSkills(graph, { text, tags: source.tags, used: lesson.skills });
  attach(source, origin.position, 'analysis', links, text);
}

export function openContrast(graph: SkillGraph, lesson: DataOf<'ContrastOpened'>, origin: Origin): OpenContrast {
  const source = sourceFor(graph, lesson, origin);
  return { source, branch: attach(source, origin.position, 'contrast', { skills: [], weights: [] }, lesson.cause) };
}

export function completeContrast(
  graph: SkillGraph,
  { source, branch }: OpenContrast,
  lesson: DataOf<'ContrastCompleted'>,
): void {
  const text = [branch.note, lesson.divergence].filter(Boolean).join(' ');
  Object.assign(branch, nearestSkills(graph, { text, tags: source.tags, used: lesson.skills }));
  branch.note = excerpt(`(${lesson.failureClass}) ${text}`, longestNote);
  rebalance(source);
}

export function dropContrast({ source, branch }: OpenContrast): void {
  source.branches = source.branches.filter((other) => other !== branch);
  rebalance(source);
}

export function learnStudy(graph: SkillGraph, study: DataOf<'ProblemStudied'>, position: number): void {
  const source = sourceFor(graph, study, { position, privileged: true });
  const known = study.links.filter(({ skill }) => graph.skillPlaces.has(skill));
  const links = (): Links =>
    linksOf(
      known.map(({ skill }) => graph.skillPlaces.get(skill)!),
      known.map(({ share }) => share),
    );
  if (!source.branches.some(({ kind }) => kind === 'analysis')) {
    attach(source, position, 'analysis', links(), study.analysis);
  }
  if (study.contrast) attach(source, position, 'contrast', links(), study.contrast);
}
