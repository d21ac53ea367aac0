import { join } from 'node:path';
import * as z from 'zod';
import { UsageError } from '../../errors.ts';
import { readJson } from '../../problems/files/json.ts';
import { isFolder, namesIn } from '../../problems/files/paths.ts';
import { at, parseFields } from '../../problems/reading.ts';
import { ContestResults } from './results.ts';

/** The reply to the Codeforces API's `contest.standings`. */
const Standings = z.object({
  contest: z.object({
    id: z.int(),
    name: z.string(),
    type: z.string(),
    phase: z.string(),
    durationSeconds: z.number(),
    startTimeSeconds: z.number().default(0),
  }),
  problems: z.array(z.object({ index: z.string(), points: z.number().optional() })),
  rows: z.array(
    z.object({
      party: z.object({ members: z.array(z.object({ handle: z.string() })), participantType: z.string() }),
      problemResults: z.array(
        z.object({
          points: z.number(),
          rejectedAttemptCount: z.int(),
          bestSubmissionTimeSeconds: z.number().optional(),
        }),
      ),
    }),
  ),
});

/** The reply to `contest.ratingChanges`. */
const RatingChanges = z.array(z.object({ contestId: z.int(), handle: z.string(), oldRating: z.number() }));

export interface Contest {
  standings: z.infer<typeof Standings>;
  changes: z.infer<typeof RatingChanges>;
  results: ContestResults;
}

const names: Record<keyof Contest, string> = {
  standings: 'standings (contest.standings)',
  changes: 'rating changes (contest.ratingChanges)',
  results: "agent's results",
};

const Reply = z.object({
  status: z.string().optional(),
  comment: z.string().optional(),
  result: z.unknown().optional(),
});

/** What a file holds, recognised by its shape, by contest. */
function partsOf(json: unknown): [contestId: number, part: Partial<Contest>][] {
  const reply = Reply.safeParse(json).data;
  if (reply?.status === 'FAILED') throw new UsageError(`the API refused: ${reply.comment ?? 'it gave no reason'}`);
  const items = [reply?.result ?? json].flat();
  if (items.length === 0) throw new UsageError('an empty list, as an unrated round gives; leave that round out');
  const hasField = (name: string): boolean => typeof items[0] === 'object' && items[0] !== null && name in items[0];
  if (hasField('rows')) {
    const standings = parseFields(Standings, items[0]);
    return [[standings.contest.id, { standings }]];
  }
  if (hasField('oldRating')) {
    const changes = parseFields(RatingChanges, items);
    if (changes.some(({ contestId }) => contestId !== changes[0]!.contestId)) {
      throw new UsageError('rating changes of several contests, as user.rating gives; ask for contest.ratingChanges');
    }
    return [[changes[0]!.contestId, { changes }]];
  }
  if (!hasField('problems')) throw new UsageError(`neither ${Object.values(names).join(', nor ')}`);
  return items.map((item) => parseFields(ContestResults, item)).map((results) => [results.contestId, { results }]);
}

/** Joins the three files of each contest, given in any order or in folders. The contests come in the order they were held. */
export function readContests(paths: string[]): Contest[] {
  const filesOf = (path: string): string[] =>
    isFolder(path)
      ? namesIn(path)
          .filter((name) => /\.json$/i.test(name))
          .map((name) => join(path, name))
      : [path];
  const contests = new Map<number, Partial<Contest>>();
  for (const file of paths.flatMap(filesOf)) {
    for (const [id, part] of at(file, () => partsOf(readJson(file)))) {
      const [kind] = Object.keys(part) as (keyof Contest)[];
      if (contests.get(id)?.[kind!])
        throw new UsageError(`${file}: the ${names[kind!]} of contest ${id} are given twice`);
      contests.set(id, { ...contests.get(id), ...part });
    }
  }
  const gaps = [...contests].flatMap(([id, contest]) => {
    const missing = Object.entries(names).filter(([kind]) => !(kind in contest));
    return missing.length > 0 ? [`contest ${id} lacks its ${missing.map(([, name]) => name).join(' and its ')}`] : [];
  });
  if (gaps.length > 0 || contests.size === 0)
    throw new UsageError(gaps.join('\n') || `${paths.join(', ')}: no .json file`);
  const start = ({ standings }: Contest): number => standings.contest.startTimeSeconds;
  return ([...contests.values()] as Contest[]).sort((a, b) => start(a) - start(b));
}
