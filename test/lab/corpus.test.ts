import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { selectCorpus } from '../../src/lab/corpus/corpus.ts';
import { ratingOf } from '../../src/lab/corpus/difficulty.ts';
import { NearCopies, Statements } from '../../src/lab/corpus/near-copies.ts';
import { type CorpusSettings, defaultCorpusSettings } from '../../src/lab/corpus/settings.ts';
import type { Problem } from '../../src/problems/problem.ts';
import { seededRandom } from '../../src/random.ts';
import { jsonLines, pair } from '../problems/support.ts';
import { solvita, solvitaJson } from '../support/cli.ts';
import { tempFolder } from '../support/folders.ts';

/** Forty words that no other story has. */
function story(seed: number) {
  const random = seededRandom(seed);
  const word = () => Array.from({ length: 8 }, () => 'bcdfhjklmnpqrtvw'[Math.floor(random() * 16)]).join('');
  return Array.from({ length: 40 }, word).join(' ');
}

function problem(n: number, change: Partial<Problem> = {}): Problem {
  const samples = [pair('1\n', '1\n')];
  return { id: String(n), statement: story(n), samples, tests: [], tags: ['dp'], rating: 1500, ...change };
}

async function select(problems: Problem[], settings: Partial<CorpusSettings> = {}, exclude?: Problem[]) {
  const selection = await selectCorpus(problems, { ...defaultCorpusSettings, ...settings }, exclude);
  return { ...selection, ids: [...selection.ids].map(Number) };
}

test('incomplete problems go, and are counted by what they lack', async () => {
  const changes = [{}, { tags: [] }, { rating: undefined }, { samples: [] }, { interactive: true }, { statement: '' }];
  const problems = changes.map((change, n) => problem(n, change));
  const { ids, lacking } = await select(problems);
  expect([ids, lacking]).toEqual([[0], { tags: 1, difficulty: 1, tests: 2, statement: 1 }]);
  expect((await select(problems, { require: [] })).ids).toEqual([0, 1, 2, 3, 4]);
});

test('a large tag is cut to the cap with its spread of ratings, by the seed', async () => {
  const large = Array.from({ length: 100 }, (_, n) => problem(n, { rating: n < 80 ? 1000 : 3000 }));
  const run = async (seed: number) =>
    (await select([...large, problem(100, { tags: ['fft'] })], { tagCap: 10, seed })).ids;
  const ids = await run(1);
  expect([ids.length, ids.filter((id) => id < 80).length, ids.at(-1)]).toEqual([11, 8, 100]);
  expect(await run(1)).toEqual(ids);
  expect(await run(2)).not.toEqual(ids);
});

test('of near-copies within a tag, the one with more to learn from stays', async () => {
  const statement = `${story(0)} where $1 \\le n \\leq 10^5$`;
  const copies = [problem(1, { statement, editorial: 'Sort.' }), problem(2, { statement, tags: ['fft'] })];
  expect((await select([problem(0), ...copies, problem(3)])).ids).toEqual([1, 2, 3]);
});

test('each tag has its own floor', async () => {
  const ladder = (from: number, tag: string) =>
    [0, 1, 2, 3, 4].map((step) => problem(from + step, { tags: [tag], rating: 100 * (from + step) }));
  const { ids, floors } = await select([...ladder(10, 'dp'), ...ladder(20, 'fft')], { floor: 0.5 });
  expect([ids, floors]).toEqual([[12, 13, 14, 22, 23, 24], { dp: 1200, fft: 2200 }]);
});

test('an excluded problem is known by a near statement or by its samples, whatever its id and tags', async () => {
  const samples = [pair('31 41 59 26 53 58 97 93 23 84 62 64 33 83 27\n', '1\n')];
  const edited = story(9).split(' ').slice(8).join(' ');
  const problems = [problem(0, { statement: edited }), problem(1, { samples }), problem(2)];
  expect((await select(problems, {}, [problem(9, { id: '2', tags: [], samples })])).ids).toEqual([2]);
});

test('the search finds exactly the pairs that comparing all would', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('aa ', 'bb ', 'cc ', 'dd ', 'ff ', 'gg ', 'hh ') }));
  fc.assert(
    fc.property(texts, fc.constantFrom(0.3, 0.6, 0.8, 1), (set, threshold) => {
      const statements = new Statements();
      for (const text of set) statements.add(text);
      const vectors = set.map((_, index) => statements.vectorOf(index));
      const cosine = (one: (typeof vectors)[0], other: typeof one) =>
        one.weights.reduce(
          (sum, weight, at) => sum + weight * (other.weights[other.terms.indexOf(one.terms[at]!)] ?? 0),
          0,
        );
      const held = new NearCopies(statements, threshold);
      for (const [index, vector] of vectors.entries()) {
        const near = vectors
          .slice(0, index)
          .flatMap((other, at) => (cosine(vector, other) > threshold - 1e-5 ? at : []));
        expect(new Set(held.of(index))).toEqual(new Set(near));
        held.hold(index);
      }
    }),
    { numRuns: 300 },
  );
});

test.each([
  ['leetcode:Medium', 1300],
  ['codecontests:c', 1700],
  ['codecontests:t', 2600],
  ['atcoder:2000', 2200],
  ['atcoder:-900', 800],
  ['apps:constructor', undefined],
])('%s is rated %s, unless the problem has its own rating', (difficulty, rating) => {
  expect([ratingOf({ difficulty }), ratingOf({ difficulty, rating: 1 })]).toEqual([rating, 1]);
});

test('the command counts each stage, and writes what is left with mapped ratings', async () => {
  const graded = problem(0, { rating: undefined, difficulty: 'leetcode:hard' });
  const cwd = tempFolder({
    'a.jsonl': jsonLines([graded, problem(1), problem(2, { tags: [] })]),
    'b.jsonl': jsonLines([graded]),
    'test.jsonl': jsonLines([problem(1)]),
  });
  const args = ['corpus', 'a.jsonl', 'b.jsonl', '--exclude', 'test.jsonl', '-o', 'out.jsonl'];
  expect((await solvitaJson(args, { cwd })).json.stages).toEqual([
    { name: 'exclusion', kept: 3, tags: { dp: 2 } },
    { name: 'completeness', kept: 2, tags: { dp: 2 } },
    { name: 'tag balance', kept: 2, tags: { dp: 2 } },
    { name: 'near-duplicates', kept: 1, tags: { dp: 1 } },
    { name: 'difficulty floor', kept: 1, tags: { dp: 1 } },
  ]);
  expect(JSON.parse(readFileSync(join(cwd, 'out.jsonl'), 'utf8'))).toEqual({ ...graded, rating: 1900 });
});

test('nothing is written if nothing is left, or if an excluded record is bad', async () => {
  const cwd = tempFolder({ 'a.jsonl': jsonLines([problem(0)]), 'bad.jsonl': '{' });
  const exit = async (excluded: string) =>
    (await solvita(['corpus', 'a.jsonl', '--skip-bad', '--exclude', excluded, '-o', 'out.jsonl'], { cwd })).exitCode;
  expect([await exit('a.jsonl'), await exit('bad.jsonl'), existsSync(join(cwd, 'out.jsonl'))]).toEqual([1, 2, false]);
});
