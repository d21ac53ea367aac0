import { createHash } from 'node:crypto';
import { blobRefOf } from '../../events/blobs.ts';
import type { DataOf } from '../../events/event.ts';
import type { RosterEntry } from '../../events/schemas/batch.ts';
import { windowBytes, withBytes } from '../../judge/bytes.ts';
import { concernsOf } from '../../problems/concerns.ts';
import type { Problem } from '../../problems/problem.ts';
import { ratingOf } from '../corpus/difficulty.ts';

export type BatchKind = DataOf<'BatchStarted'>['kind'];

export interface Selection {
  /** The first so many. */
  limit?: number;
  /** So many from the whole set: always the same ones, in whatever order the set comes. */
  sample?: number;
}

/** A roster's entry, with the statement itself, which is not logged. */
export interface Candidate {
  entry: RosterEntry;
  statement: string;
}

/** Changes whenever anything of the problem does. Where its tests are kept does not matter. */
export function digestOf({ tests, ...rest }: Problem): string {
  const hash = createHash('sha256').update(JSON.stringify(rest));
  for (const data of tests.flatMap(({ input, output }) => [input, output])) {
    withBytes(data, (bytes) => {
      hash.update(`\0${bytes.size}\0`);
      for (let offset = 0; offset < bytes.size; offset += windowBytes) hash.update(bytes.read(offset, windowBytes));
    });
  }
  return hash.digest('hex');
}

function entryOf(problem: Problem, kind: BatchKind): RosterEntry {
  const concerns = new Set(concernsOf(problem).map((concern) => concern.kind));
  const obstacles: [RosterEntry['leftOut'], boolean][] = [
    ['no-statement', concerns.has('no-statement')],
    ['interactive', concerns.has('interactive')],
    ['no-suite', kind === 'diagnose' && problem.interactor !== undefined],
    ['no-hidden-tests', kind === 'eval' && problem.tests.length === 0],
    ['no-submissions', kind === 'diagnose' && !problem.submissions?.some(({ verdict }) => verdict !== 'CE')],
  ];
  return {
    id: problem.id,
    title: problem.title,
    statement: blobRefOf(problem.statement).slice('sha256:'.length),
    digest: digestOf(problem),
    tags: problem.tags,
    rating: ratingOf(problem),
    hiddenTests: problem.tests.length,
    hasDefaultLimit: concerns.has('default-limit'),
    hasPicture: concerns.has('picture'),
    leftOut: obstacles.find(([, applies]) => applies)?.[0],
  };
}

/** Reads the set once before anything is spent, so that a bad record cannot end a batch halfway. */
export async function readRoster(
  problems: AsyncIterable<Problem>,
  kind: BatchKind,
  { limit, sample }: Selection,
): Promise<Candidate[]> {
  const candidates: Candidate[] = [];
  for await (const problem of problems)
    if (candidates.push({ entry: entryOf(problem, kind), statement: problem.statement }) === limit) break;
  const byHash = candidates.toSorted((a, b) => a.entry.statement.localeCompare(b.entry.statement, 'en'));
  const sampled = new Set(byHash.slice(0, sample));
  return candidates.filter((candidate) => sampled.has(candidate));
}
