import type { BlobRef } from '../../events/blobs.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { decodeVector, denseCosine, type DenseVector } from '../../similarity/dense.ts';
import { addDocument, cosines } from '../../similarity/lexical-index.ts';
import { jaccard, largest } from '../../similarity/nearest.ts';
import { type Terms, termsOf } from '../../similarity/terms.ts';
import type { SkillGraph, Source } from './graph.ts';

export type ReadBlob = (ref: BlobRef) => string;

export interface Query {
  statement: BlobRef;
  tags: string[];
  text: { terms: Terms } | { model: string; vector: DenseVector };
}

export interface Neighbour {
  source: Source;
  similarity: number;
}

export function indexStatements(graph: SkillGraph, blob: ReadBlob): void {
  for (const { text } of graph.problems.slice(graph.statements.norms.length)) {
    addDocument(graph.statements, termsOf(blob(text)));
  }
}

function storedVector(graph: SkillGraph, model: string, text: BlobRef, blob: ReadBlob): DenseVector | undefined {
  const stored = graph.embeddings.get(model)?.get(text);
  return stored && (stored.vector ??= decodeVector(blob(stored.blob)));
}

export function queryFor(
  graph: SkillGraph,
  { statement, tags }: Omit<Query, 'text'>,
  blob: ReadBlob,
  model?: string,
): Query {
  if (model === undefined) return { statement, tags, text: { terms: termsOf(blob(statement)) } };
  const vector = storedVector(graph, model, statement, blob);
  if (!vector) throw new Error(`The statement ${statement} has no vector from ${model}.`);
  return { statement, tags, text: { model, vector } };
}

function textCosines(
  graph: SkillGraph,
  { text }: Query,
  blob: ReadBlob,
): Record<'problems' | 'skills', ArrayLike<number>> {
  if ('terms' in text) {
    indexStatements(graph, blob);
    const byDocument = cosines(graph.skillTexts, text.terms);
    return {
      problems: cosines(graph.statements, text.terms),
      skills: graph.skills.map((skill) => byDocument[skill.document]!),
    };
  }
  const cosine = (source: Source): number =>
    denseCosine(text.vector, storedVector(graph, text.model, source.text, blob));
  return { problems: graph.problems.map(cosine), skills: graph.skills.map((skill) => cosine(skill.source)) };
}

/** The nearest past problems, then the nearest skills' own nodes, which fill the pool when history cannot. */
export function findNeighbours(
  graph: SkillGraph,
  query: Query,
  settings: LearningSettings,
  blob: ReadBlob,
): Neighbour[] {
  const byText = textCosines(graph, query, blob);
  const tags = new Set(query.tags);
  const nearest = (
    sources: Source[],
    text: ArrayLike<number>,
    count: number,
    barred: (at: number) => boolean,
  ): Neighbour[] => {
    const similarities = new Float64Array(sources.length);
    for (let at = 0; at < sources.length; at++) {
      similarities[at] = barred(at) ? -Infinity : 0.5 * text[at]! + 0.5 * jaccard(tags, sources[at]!.tags);
    }
    return largest(similarities, count).map((at) => ({ source: sources[at]!, similarity: similarities[at]! }));
  };
  // A problem's own editorial and true tags must not help to solve it.
  const itself = graph.problemsByStatement.get(query.statement);
  const leaking = itself?.privileged ? itself : undefined;
  const { problems, skills } = graph;
  const skillSources = skills.map((skill) => skill.source);
  return [
    ...nearest(
      problems,
      byText.problems,
      settings.neighbours,
      (at) => problems[at] === leaking || problems[at]!.branches.length === 0,
    ).filter(({ similarity }) => similarity > 0),
    ...nearest(skillSources, byText.skills, settings.pool, (at) => skills[at]!.removed),
  ];
}
