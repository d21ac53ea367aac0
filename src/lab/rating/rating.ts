import { UsageError } from '../../errors.ts';
import { at } from '../../problems/reading.ts';
import type { Contest } from './contests.ts';
import { meanOf, ratingBounds, ratingFor } from './elo.ts';

interface Solve {
  seconds: number;
  wrongAttempts: number;
}

interface Score {
  solved: number;
  /** In minutes. */
  penalty: number;
  lastSeconds: number;
}

export interface ContestEstimate extends Score {
  contestId: number;
  name: string;
  /** Accepted only after the round's end, and so not counted. */
  late: number;
  rank: number;
  /** The rated people that the agent is ranked among. */
  field: number;
  rating: number;
  /** Whether the rating is only a bound of the search, as it is for a first or last place. */
  atBound: boolean;
}

export interface Estimate {
  rating: number;
  standardError: number | null;
  contests: (ContestEstimate & { mean: number; standardError: number | null })[];
}

/** People and the agent are scored by one rule, whatever the round's own was. */
function scoreOf(solves: Solve[], penaltyMinutes: number): Score {
  return {
    solved: solves.length,
    penalty: solves.reduce(
      (sum, solve) => sum + Math.floor(solve.seconds / 60) + penaltyMinutes * solve.wrongAttempts,
      0,
    ),
    lastSeconds: Math.max(0, ...solves.map(({ seconds }) => seconds)),
  };
}

const isAhead = (a: Score, b: Score): boolean =>
  (b.solved - a.solved || a.penalty - b.penalty || a.lastSeconds - b.lastSeconds) < 0;

/** A few handles change between the two replies. More missing than this means that the standings are one page. */
const leastCoverage = 0.9;

function fieldOf({ standings, changes }: Contest): { rating: number; solves: Solve[] }[] {
  const ratings = new Map(changes.map(({ handle, oldRating }) => [handle.toLowerCase(), oldRating]));
  const people = standings.rows.flatMap(({ party, problemResults }) => {
    const rating = ratings.get(party.members[0]?.handle.toLowerCase() ?? '');
    if (party.participantType !== 'CONTESTANT' || party.members.length > 1 || rating === undefined) return [];
    const solves = problemResults.flatMap(
      ({ points, bestSubmissionTimeSeconds: seconds, rejectedAttemptCount }, index) => {
        const isPartial = standings.contest.type === 'IOI' && points < (standings.problems[index]?.points ?? 100);
        return points > 0 && seconds !== undefined && !isPartial
          ? [{ seconds, wrongAttempts: rejectedAttemptCount }]
          : [];
      },
    );
    return [{ rating, solves }];
  });
  if (people.length < leastCoverage * changes.length) {
    throw new UsageError(
      `the standings hold ${people.length} of its ${changes.length} rated people; ask for them without from, count or handles`,
    );
  }
  // The API gives 0 as the rating before a first round.
  const rated = people.filter(({ rating }) => rating !== 0);
  if (rated.length === 0) throw new UsageError('nobody in it had a rating');
  return rated;
}

function agentSolves({ standings, results }: Contest): Solve[] {
  const open = new Set(standings.problems.map(({ index }) => index));
  return results.problems.flatMap(({ index, solvedAtSeconds, wrongAttempts }) => {
    if (!open.delete(index.toUpperCase()))
      throw new UsageError(`the results name problem ${index} twice, or the round has none`);
    return typeof solvedAtSeconds === 'number' ? [{ seconds: solvedAtSeconds, wrongAttempts }] : [];
  });
}

function estimateOne(contest: Contest, penaltyMinutes: number): ContestEstimate {
  const { id, name, phase, durationSeconds } = contest.standings.contest;
  if (phase !== 'FINISHED') throw new UsageError(`the standings are not final (${phase})`);
  const solves = agentSolves(contest);
  const score = scoreOf(
    solves.filter(({ seconds }) => seconds <= durationSeconds),
    penaltyMinutes,
  );
  const field = fieldOf(contest);
  const ahead = field.filter((person) => isAhead(scoreOf(person.solves, penaltyMinutes), score)).length;
  const rating = ratingFor(
    field.map((person) => person.rating),
    ahead,
  );
  const atBound = rating === ratingBounds.lowest || rating === ratingBounds.highest;
  return {
    contestId: id,
    name,
    ...score,
    late: solves.length - score.solved,
    rank: ahead + 1,
    field: field.length,
    rating,
    atBound,
  };
}

/** Each contest's estimate, with the mean and standard error of the contests up to it. */
export function estimateRating(contests: Contest[], penaltyMinutes: number): Estimate {
  const estimates = contests.map((contest) =>
    at(`contest ${contest.results.contestId}`, () => estimateOne(contest, penaltyMinutes)),
  );
  const ratings = estimates.map(({ rating }) => rating);
  const { mean, standardError } = meanOf(ratings);
  return {
    rating: mean,
    standardError,
    contests: estimates.map((estimate, index) => ({ ...estimate, ...meanOf(ratings.slice(0, index + 1)) })),
  };
}
