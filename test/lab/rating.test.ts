import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readContests } from '../../src/lab/rating/contests.ts';
import { meanOf, ratingFor } from '../../src/lab/rating/elo.ts';
import { estimateRating } from '../../src/lab/rating/rating.ts';
import { savedForms } from '../problems/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

/** The second at which each problem was solved, with the wrong attempts before it. */
type Solves = [seconds: number, wrong?: number][];

interface Person {
  rating?: number;
  solves: Solves;
  type?: string;
}

function round(id: number, people: Person[], agent: Solves, contest = {}) {
  const standings = {
    contest: { id, name: 'Round', type: 'CF', phase: 'FINISHED', durationSeconds: 7200, ...contest },
    problems: [{ index: 'A' }, { index: 'B' }],
    rows: people.map(({ solves, type = 'CONTESTANT' }, n) => ({
      party: { members: [{ handle: `p${n}` }], participantType: type },
      problemResults: [0, 1].map((problem) => ({
        points: solves[problem] ? 1 : 0,
        rejectedAttemptCount: solves[problem] ? (solves[problem][1] ?? 0) : 5,
        bestSubmissionTimeSeconds: solves[problem]?.[0],
      })),
    })),
  };
  const changes = people.flatMap(({ rating }, n) =>
    rating === undefined ? [] : [{ contestId: id, handle: `P${n}`, oldRating: rating }],
  );
  const problems = agent.map(([solvedAtSeconds, wrongAttempts], n) => ({
    index: 'ABC'[n],
    solvedAtSeconds,
    wrongAttempts,
  }));
  return {
    [`${id}-standings.json`]: JSON.stringify({ status: 'OK', result: standings }),
    [`${id}-changes.json`]: JSON.stringify({ status: 'OK', result: changes }),
    [`${id}-results.json`]: JSON.stringify({ contestId: id, problems }),
  };
}

const estimate = (files: Parameters<typeof tempFolder>[0]) => estimateRating(readContests([tempFolder(files)]), 10);

/** One person ahead of an agent that solves A in ten minutes, and one behind. */
const around = (rating: number): Person[] => [
  { rating: rating + 200, solves: [[60]] },
  { rating: rating - 200, solves: [] },
];

describe('the equation', () => {
  // With n people rated r and k ahead, R = r + 400 log10((n − k) / k).
  test.each([
    [2, 1, 1500],
    [11, 1, 1900],
    [11, 10, 1100],
    [101, 1, 2300],
    [5, 0, 5000],
    [5, 5, -500],
  ])('among %d people rated 1500, with %d ahead, gives %d', (count, ahead, rating) => {
    expect(
      ratingFor(
        Array.from({ length: count }, () => 1500),
        ahead,
      ),
    ).toBeCloseTo(rating, 5);
  });

  test('rises with a better place, and moves with the field', () => {
    const fields = fc.array(fc.integer({ min: 800, max: 3000 }), { minLength: 3, maxLength: 50 });
    fc.assert(
      fc.property(fields, fc.nat(), (field, pick) => {
        const ahead = 1 + (pick % (field.length - 2));
        const stronger = field.map((rating) => rating + 100);
        expect(ratingFor(field, ahead)).toBeGreaterThan(ratingFor(field, ahead + 1));
        expect(ratingFor(stronger, ahead)).toBeCloseTo(ratingFor(field, ahead) + 100, 4);
      }),
    );
  });

  test('the standard error of 2, 4 and 6 is 2/√3', () => {
    expect(meanOf([2, 4, 6])).toEqual({ mean: 4, standardError: expect.closeTo(2 / Math.sqrt(3)) });
  });
});

describe('the place of an agent with two solved, a penalty of 40 and the last at 20:30', () => {
  test.each<[string, Solves, number]>([
    ['fewer solved', [[1]], 1],
    ['less penalty', [[600], [1799]], 2],
    ['more penalty, from wrong attempts', [[60, 4], [120]], 1],
    ['the same penalty and an earlier last', [[1200], [1201]], 2],
    ['the same penalty and a later last', [[1200], [1259]], 1],
    ['a full tie', [[1200], [1230]], 1],
  ])('against %s', (_, solves, rank) => {
    const [contest] = estimate(round(1, [{ rating: 1500, solves }], [[600, 1], [1230]])).contests;
    expect(contest).toMatchObject({ solved: 2, penalty: 40, rank });
  });
});

test('newcomers, unrated and virtual entrants are not in the field, and a late solve does not count', () => {
  const fast: Solves = [[1], [2]];
  const others = [{ rating: 0, solves: fast }, { solves: fast }, { solves: fast, type: 'VIRTUAL' }];
  const [contest] = estimate(round(1, [...around(1600), ...others], [[600], [7201]])).contests;
  expect(contest).toMatchObject({
    solved: 1,
    late: 1,
    rank: 2,
    field: 2,
    rating: expect.closeTo(1600),
    atBound: false,
  });
});

test('files read the same however they were saved', () => {
  for (const save of Object.values(savedForms)) {
    const files = Object.entries(round(1, around(1600), [[600]])).map(([name, text]) => [name, save(`${text}\n`)]);
    expect(estimate(Object.fromEntries(files)).rating).toBeCloseTo(1600);
  }
});

test.each([
  [{ '1-changes.json': '{"status": "FAILED", "comment": "limit"}' }, 'the API refused: limit'],
  [{ '1-changes.json': '{"status": "OK", "result": []}' }, 'as an unrated round gives'],
  [{ '1-results.json': '{"contestId": 2, "problems": []}' }, "contest 1 lacks its agent's results"],
  [{ 'again.json': '{"contestId": 1, "problems": []}' }, 'given twice'],
  [{ '1-results.json': '{"contestId": 1, "problems": [{"index": "A", "solvedAt": 5}]}' }, 'solvedAt'],
  [{ '1-results.json': '{"contestId": 1, "problems": [{"index": "Z"}]}' }, 'problem Z'],
  [round(1, around(1600), [], { phase: 'CODING' }), 'not final'],
  [{ '1-standings.json': round(1, around(1600).slice(1), [])['1-standings.json']! }, 'hold 1 of its 2 rated people'],
])('refusal %#', (change, message) => {
  expect(() => estimate({ ...round(1, around(1600), [[600]]), ...change })).toThrow(message);
});

test('the command gives the running mean in the order that the rounds were held', async () => {
  const folder = tempFolder({
    ...round(1, around(2000), [[600]], { startTimeSeconds: 200 }),
    ...round(2, around(1600), [[600]], { startTimeSeconds: 100 }),
  });
  expect((await solvitaJson(['rating', folder])).json).toMatchObject({
    rating: expect.closeTo(1800),
    standardError: expect.closeTo(200),
    contests: [
      { contestId: 2, mean: expect.closeTo(1600), standardError: null },
      { contestId: 1, rating: expect.closeTo(2000), mean: expect.closeTo(1800) },
    ],
  });
  expect((await solvita(['rating', folder])).stdout).toContain('Estimated rating: 1800 ± 200');
});
