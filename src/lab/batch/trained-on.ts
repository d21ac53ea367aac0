import { project } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import type { RosterEntry } from '../../events/schemas/batch.ts';
import type { Batches } from '../../projections/batch/batches.ts';
import { learnedFrom } from '../../projections/batch/learned-from.ts';
import { NearCopies, Statements } from '../corpus/near-copies.ts';
import { defaultCorpusSettings } from '../corpus/settings.ts';
import type { Candidate } from './roster.ts';

/** Marks the problems that the networks had learned from by event `position`, under any id and in any near copy. */
export async function flagTrainedOn(home: Home, candidates: Candidate[], position: number): Promise<RosterEntry[]> {
  const lessons = [...(await project(home, learnedFrom))].filter(([, lesson]) => lesson.position <= position);
  if (lessons.length === 0) return candidates.map(({ entry }) => entry);
  const statements = new Statements();
  for (const [statement] of lessons) statements.add(home.blobs.read(statement));
  for (const { statement } of candidates) statements.add(statement);
  const copies = new NearCopies(statements, defaultCorpusSettings.excludeThreshold);
  for (const number of lessons.keys()) copies.hold(number);

  const exact = new Map<string, (typeof lessons)[number][1]>(lessons);
  return candidates.map(({ entry }, index) => {
    const [near = -1] = copies.of(lessons.length + index);
    return { ...entry, trainedOn: (exact.get(`sha256:${entry.statement}`) ?? lessons[near]?.[1])?.problemId };
  });
}

/** Leaves out the problems that an earlier training has finished. */
export function withoutTrained({ byId }: Batches, roster: RosterEntry[]): RosterEntry[] {
  const slots = [...byId.values()].flatMap((batch) => (batch.start.kind === 'train' ? [...batch.slots.values()] : []));
  const trained = new Set(slots.filter(({ score }) => score).map(({ statement }) => statement));
  return roster.map((entry) => (trained.has(entry.statement) ? { ...entry, leftOut: 'trained-before' } : entry));
}
