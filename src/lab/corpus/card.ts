import { createHash } from 'node:crypto';
import { concernsOf } from '../../problems/concerns.ts';
import type { Problem } from '../../problems/problem.ts';
import { ratingOf } from './difficulty.ts';
import type { Statements } from './near-copies.ts';
import type { Requirement } from './settings.ts';

/** What the filters need of a problem. Its tests, which may be gigabytes, stay on disk. */
export interface Card {
  id: string;
  /** Its number in the `Statements`. */
  statement: number;
  tags: string[];
  rating?: number;
  lacks: (Requirement | 'statement')[];
  /** How much there is to learn from; of two copies, the richer stays. */
  material: number;
  /** A digest of the samples, where they are long enough to identify the problem. */
  samples?: string;
}

const has: Record<Requirement, (problem: Problem) => boolean> = {
  tags: ({ tags }) => tags.length > 0,
  difficulty: (problem) => ratingOf(problem) !== undefined,
  tests: (problem) =>
    problem.samples.length + problem.tests.length > 0 &&
    (problem.interactor !== undefined || !problem.tags.includes('interactive')) &&
    !concernsOf(problem).some(({ kind }) => kind === 'interactive' || kind === 'no-checker'),
  'hidden-tests': ({ tests }) => tests.length > 0,
  limits: ({ timeLimitMs, memoryLimitMb }) => timeLimitMs !== undefined && memoryLimitMb !== undefined,
  editorial: ({ editorial }) => editorial !== undefined,
  submissions: ({ submissions }) => submissions !== undefined,
};

const shortestTellingSamples = 40;

function samplesDigest({ samples }: Problem): string | undefined {
  const text = samples.map(({ input }) => input.trim().replace(/\s+/g, ' ')).join('\n');
  return text.length < shortestTellingSamples ? undefined : createHash('sha256').update(text).digest('base64');
}

export function cardOf(problem: Problem, statements: Statements, required: Requirement[]): Card {
  const lacks: Card['lacks'] = required.filter((requirement) => !has[requirement](problem));
  if (problem.statement.trim() === '') lacks.push('statement');
  return {
    id: problem.id,
    statement: statements.add(problem.statement),
    tags: problem.tags,
    rating: ratingOf(problem),
    lacks,
    material: (['hidden-tests', 'limits', 'editorial', 'submissions'] as const).filter((part) => has[part](problem))
      .length,
    samples: samplesDigest(problem),
  };
}
