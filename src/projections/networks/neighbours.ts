import type { BlobRef } from '../../events/blobs.ts';
import type { LearningSettings } from '../../events/schemas/settings.ts';
import { cosineWith, decodeVector, type DenseVector } from '../../similarity/dense.ts';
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
  const ofVector = cosineWith(text.vector);
  const cosine = (source: Source): number => ofVector(storedVector(graph, text.model, source.text, blob));
  return { problems: graph.problems.map(cosine), skills: graph.skills.map((skill) => cosine(skill.source)) };
}

/** The share of their terms from which two statements are one problem, and the cosine from which that is looked into. */
const sameProblem = { terms: 0.9, cosine: 0.8 };

/** Places for the copies of a problem that may be among its nearest. */
const spareNeighbours = 4;

/** Whether a past statement is the query's with other markup, spacing or a title. */
function isCopy({ statement, text }: Query, source: Source, blob: ReadBlob): boolean {
  const terms = 'terms' in text ? text.terms : termsOf(blob(statement));
  return jaccard(new Set(terms.keys()), [...termsOf(blob(source.text)).keys()]) >= sameProblem.terms;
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
  ): (Neighbour & { cosine: number })[] => {
    const similarities = new Float64Array(sources.length);
    for (let at = 0; at < sources.length; at++) {
      similarities[at] = barred(at) ? -Infinity : 0.5 * text[at]! + 0.5 * jaccard(tags, sources[at]!.tags);
    }
    return largest(similarities, count).map((at) => ({
      source: sources[at]!,
      similarity: similarities[at]!,
      cosine: text[at]!,
    }));
  };
  const { problems, skills } = graph;
  // A problem's own editorial and true tags must not help to solve it.
  const leaks = ({ source, cosine }: { source: Source; cosine: number }): boolean =>
    source.privileged &&
    (source.text === query.statement || (cosine >= sameProblem.cosine && isCopy(query, source, blob)));
  const isEmpty = (at: number): boolean => problems[at]!.branches.length === 0;
  const past = nearest(problems, byText.problems, settings.neighbours + spareNeighbours, isEmpty)
    .filter((neighbour) => neighbour.similarity > 0 && !leaks(neighbour))
    .slice(0, settings.neighbours);
  const skillSources = skills.map((skill) => skill.source);
  return [...past, ...nearest(skillSources, byText.skills, settings.pool, (at) => skills[at]!.removed)];
}
