import type { BlobRef } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import type { DenseVector } from '../../similarity/dense.ts';
import { addDocument, emptyIndex, type LexicalIndex } from '../../similarity/lexical-index.ts';
import { termsOf } from '../../similarity/terms.ts';

// Problems Q link to analyses M, which link to skills S. A node's id is the position of the event that made it.

/** The links of an M node add up to this. */
export const linkSum = 8;

export interface Links {
  /** Places in `SkillGraph.skills`. */
  skills: number[];
  /** w_ms for each. */
  weights: number[];
}

/** An M node. A contrast has no links until its right half is known. */
export interface Branch extends Links {
  id: number;
  kind: 'skill' | 'analysis' | 'contrast';
  /** w_qm. */
  weight: number;
  /** What w_qm would be without learning. */
  startingWeight: number;
  /** What later prompts are told. */
  note?: string;
}

/** A Q node: a past problem, or a skill's own description. */
export interface Source {
  id: number;
  name: string;
  text: BlobRef;
  tags: string[];
  branches: Branch[];
  /** Whether it holds what a contestant is not given, such as true tags or an editorial. */
  privileged: boolean;
}

/** A coefficient of the regression behind the standings, and about how many runs it rests on. */
export interface Estimate {
  value: number;
  evidence: number;
}

export interface Skill extends DataOf<'SkillAdded'> {
  source: Source;
  /** Its number in `skillTexts`. */
  document: number;
  /** A factor on every path to the skill: what its record on all problems says of it. */
  standing: number;
  /** What picking it adds to the reward. */
  worth: Estimate;
  /** The rewarded slates that held it. */
  offers: number;
  removed: boolean;
}

export interface SkillGraph {
  skills: Skill[];
  skillPlaces: Map<string, number>;
  skillTexts: LexicalIndex;
  /** The reward to expect of skills that are worth nothing. */
  baseline: Estimate;
  /** How much that changes with the plain draft's pass rate. */
  plainDraft: Estimate;
  problems: Source[];
  problemsByStatement: Map<BlobRef, Source>;
  sources: Map<number, Source>;
  /** The statements of `problems`, in order. Only a search fills it, so that the fold reads no blob. */
  statements: LexicalIndex;
  /** By model, then by text. A search loads `vector`. */
  embeddings: Map<string, Map<BlobRef, { blob: BlobRef; vector?: DenseVector }>>;
}

export function emptyGraph(): SkillGraph {
  return {
    skills: [],
    skillPlaces: new Map(),
    skillTexts: emptyIndex(),
    baseline: { value: 0, evidence: 0 },
    plainDraft: { value: 0, evidence: 0 },
    problems: [],
    problemsByStatement: new Map(),
    sources: new Map(),
    // A statement's rarest words belong to its story and its commonest to every statement: neither tells its technique.
    statements: emptyIndex({ leastDocuments: 3, largestShare: 0.5 }),
    embeddings: new Map(),
  };
}

export function skillById(graph: SkillGraph, id: string): Skill | undefined {
  return graph.skills[graph.skillPlaces.get(id) ?? -1];
}

const descriptionOf = ({ title, tags, when }: DataOf<'SkillAdded'>): string => `${title} ${tags.join(' ')} ${when}`;

export function addSkill(graph: SkillGraph, added: DataOf<'SkillAdded'>, position: number): void {
  const known = skillById(graph, added.id);
  const description = descriptionOf(added);
  // A second copy of a description would make its words look commoner than they are.
  const isIndexed = known && descriptionOf(known) === description;
  const document = isIndexed ? known.document : addDocument(graph.skillTexts, termsOf(description));
  if (known) {
    Object.assign(known, added, { document, removed: false });
    Object.assign(known.source, { text: added.card, tags: added.tags });
    return;
  }
  const place = graph.skills.length;
  const source: Source = {
    id: position,
    name: added.id,
    text: added.card,
    tags: added.tags,
    branches: [{ id: position, kind: 'skill', weight: 1, startingWeight: 1, skills: [place], weights: [linkSum] }],
    privileged: false,
  };
  graph.skills.push({
    ...added,
    source,
    document,
    standing: 1,
    worth: { value: 0, evidence: 0 },
    offers: 0,
    removed: false,
  });
  graph.skillPlaces.set(added.id, place);
  graph.sources.set(position, source);
}

export function addEmbedding(graph: SkillGraph, { model, text, vector }: DataOf<'TextEmbedded'>): void {
  if (!graph.embeddings.has(model)) graph.embeddings.set(model, new Map());
  const vectors = graph.embeddings.get(model)!;
  if (!vectors.has(text)) vectors.set(text, { blob: vector });
}

/** The embedding model that a statement was routed with, if any. */
export function embeddingModelOf({ embeddings }: SkillGraph, statement: BlobRef): string | undefined {
  return [...embeddings].findLast(([, vectors]) => vectors.has(statement))?.[0];
}
