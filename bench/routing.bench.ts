import { table } from '../src/cli/output.ts';
import { Home } from '../src/events/home.ts';
import { openRouter } from '../src/lab/route.ts';
import { shuffled } from '../src/lab/simulate.ts';
import { warmStart } from '../src/lab/warm-start.ts';
import { scratchFolder } from '../src/problems/files/scratch.ts';
import type { Problem } from '../src/problems/problem.ts';
import type { PolicyName } from '../src/projections/networks/policies.ts';
import { seedOf } from '../src/random.ts';
import { taggedProblems, withError } from './learning/support.ts';
import { f1, topTags } from './learning/tag-score.ts';

const heldOutCount = 1000;
const splitsBySize = new Map([
  [0, 5],
  [500, 10],
  [5000, 3],
]);

/** Tune routing on the other half only. */
const isForReporting = ({ statement }: Problem): boolean => seedOf(statement) % 2 === 1;

async function scoreOfRouter(home: Home, policy: PolicyName, heldOut: Problem[]): Promise<ReturnType<typeof f1>> {
  const router = await openRouter(home, { policy });
  const guesses = [];
  for (const { statement, tags } of heldOut)
    guesses.push({ tags, guessed: topTags((await router(statement, [])).skills) });
  return f1(guesses);
}

async function scoreSplit(set: Problem[], size: number, seed: number): Promise<ReturnType<typeof f1>[]> {
  const order = shuffled(set, seed);
  const heldOut = new Set(order.filter((problem) => isForReporting(problem)).slice(0, heldOutCount));
  const others = order.filter((problem) => !heldOut.has(problem));
  const studied = shuffled(others, -seed).slice(0, size);
  const home = new Home(scratchFolder());
  await warmStart(home, studied);
  const commonest = topTags(studied.map(({ tags }) => ({ tags, score: tags.length })));
  return [
    await scoreOfRouter(home, 'default', [...heldOut]),
    await scoreOfRouter(home, 'paper', [...heldOut]),
    f1([...heldOut].map(({ tags }) => ({ tags, guessed: commonest }))),
  ];
}

export async function run([path]: string[]): Promise<void> {
  if (path === undefined) return console.log('Give a set of tagged problems.');
  const set = await taggedProblems(path);
  const rows = [['warm start', 'splits', 'F1', 'default', 'paper', 'the 3 commonest tags']];
  for (const [size, count] of splitsBySize) {
    const splits: ReturnType<typeof f1>[][] = [];
    for (let seed = 1; seed <= count; seed++) splits.push(await scoreSplit(set, size, seed));
    for (const kind of ['micro', 'perProblem'] as const) {
      const cells = [0, 1, 2].map((method) => withError(splits.map((scores) => scores[method]![kind])));
      rows.push([String(size), String(count), kind, ...cells]);
    }
  }
  console.log(table(rows));
}
