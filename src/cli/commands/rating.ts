import type { Estimate } from '../../lab/rating/rating.ts';
import { command, type CommonOptions, nonNegativeNumber } from '../command.ts';
import { report, table } from '../output.ts';

function describe({ rating, standardError, contests }: Estimate): string {
  const withError = (value: number, error: number | null): string =>
    `${Math.round(value)}${error === null ? '' : ` ± ${Math.round(error)}`}`;
  const rows = contests.map((contest) => [
    `${contest.contestId} ${contest.name}`,
    `${contest.solved}${contest.late > 0 ? ` (+${contest.late} late)` : ''}`,
    contest.penalty,
    `${contest.rank} of ${contest.field + 1}`,
    `${Math.round(contest.rating)}${contest.atBound ? '*' : ''}`,
    withError(contest.mean, contest.standardError),
  ]);
  const bound = '* Ahead of everyone, or behind: this is the bound of the search, and it pulls the mean with it.';
  const basis =
    standardError === null
      ? 'one contest, so no standard error'
      : `mean and standard error of ${contests.length} contests`;
  return [
    table([['contest', 'solved', 'penalty', 'rank', 'rating', 'running mean'], ...rows]),
    '',
    ...(contests.some(({ atBound }) => atBound) ? [bound] : []),
    `Estimated rating: ${withError(rating, standardError)} (${basis}). It is not an official Codeforces rating.`,
  ].join('\n');
}

export const rating = command(
  'rating',
  "estimate a Codeforces rating from rounds' standings and the agent's results",
  'rating standings.json ratingChanges.json results.json',
)
  .argument(
    '<file...>',
    "each round's contest.standings, contest.ratingChanges and results, in any order, or folders of them",
  )
  .option('--penalty <minutes>', 'for each wrong attempt at a solved problem', nonNegativeNumber, 10)
  .action(async (paths: string[], options: CommonOptions & { penalty: number }) => {
    const { readContests } = await import('../../lab/rating/contests.ts');
    const { estimateRating } = await import('../../lab/rating/rating.ts');
    const estimate = estimateRating(readContests(paths), options.penalty);
    report(options, estimate, () => describe(estimate));
  });
