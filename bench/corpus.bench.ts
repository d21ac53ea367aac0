import { join } from 'node:path';
import { NearCopies, Statements } from '../src/lab/corpus/near-copies.ts';
import type { Problem } from '../src/problems/problem.ts';
import { readSet } from '../src/problems/read.ts';
import { writeSet } from '../src/problems/write.ts';
import { seededRandom } from '../src/random.ts';
import { command, inScratch, measured } from './process.ts';

async function problemsOf(path: string): Promise<Problem[]> {
  const problems: Problem[] = [];
  for await (const problem of readSet(path)) problems.push(problem);
  return problems;
}

const contestOf = ({ id }: Problem): number => Number.parseInt(id);
const stemOf = ({ title = '' }: Problem): string => title.toLowerCase().replace(/\(.*|[^a-z]/g, '');

/** Titles and contest numbers label the pairs, so that no label depends on a statement. */
function kindOf(one: Problem, other: Problem): 'copy' | 'sibling' | 'unrelated' {
  const isNear = Math.abs(contestOf(one) - contestOf(other)) <= 10;
  if (isNear && one.title === other.title && one.id.includes('_') !== other.id.includes('_')) return 'copy';
  return isNear || stemOf(one) === stemOf(other) ? 'sibling' : 'unrelated';
}

function nearEarlier(problems: Problem[], threshold: number): Record<ReturnType<typeof kindOf>, number> {
  const statements = new Statements();
  for (const { statement } of problems) statements.add(statement);
  const held = new NearCopies(statements, threshold);
  const found = { copy: 0, sibling: 0, unrelated: 0 };
  for (const [index, problem] of problems.entries()) {
    for (const kind of new Set(held.of(index).map((other) => kindOf(problem, problems[other]!)))) found[kind]++;
    held.hold(index);
  }
  return found;
}

function thresholds(tagged: Problem[], others: Problem[]): void {
  const copies = others.filter((other) => tagged.some((problem) => kindOf(problem, other) === 'copy')).length;
  console.log(`Problems near an earlier one, by its kind. ${copies} have a copy in the other source.`);
  const smallSets = Array.from({ length: 80 }, (_, set) => tagged.filter((_problem, index) => index % 80 === set));
  console.table(
    [0.6, 0.7, 0.8, 0.9, 0.95].map((threshold) => ({
      threshold,
      ...nearEarlier([...tagged, ...others], threshold),
      'unrelated, in sets of 100': smallSets.reduce((sum, set) => sum + nearEarlier(set, threshold).unrelated, 0),
    })),
  );
}

/** Real statements, then new ones spliced from the sentences of four, so that their words are as common as real ones. */
function* grown(real: Problem[], count: number): Iterable<Problem> {
  const random = seededRandom(1);
  const pick = (): Problem => real[Math.floor(random() * real.length)]!;
  const quarter = (): string[] =>
    pick()
      .statement.split('. ')
      .filter(() => random() < 0.25);
  for (let index = 0; index < count; index++) {
    yield real[index] ?? { ...pick(), id: `s${index}`, statement: [1, 2, 3, 4].flatMap(quarter).join('. ') || 'None.' };
  }
}

export async function run([data]: string[]): Promise<void> {
  if (data === undefined)
    return console.log('Needs data: npm run bench -- corpus DIR, with DIR/{tagged,codecontests}/problems.jsonl.gz');
  const heldOut = join(data, 'codecontests/problems.jsonl.gz');
  const tagged = await problemsOf(join(data, 'tagged/problems.jsonl.gz'));
  await inScratch(async (folder) => {
    const [set, output] = [join(folder, 'set.jsonl'), join(folder, 'corpus.jsonl')];
    const rows = [];
    for (const [count, ...flags] of [['7975'], ['30000'], ['30000', '--tag-cap', '30000']]) {
      await writeSet(set, grown(tagged, Number(count)));
      const args = ['corpus', set, '--exclude', heldOut, '-o', output, '--json', ...flags];
      const { ms, cpuMs, peakMb, stdout } = await measured([command, ...args]);
      const { stages } = JSON.parse(stdout) as { stages: { kept: number }[] };
      rows.push({
        problems: [count, ...flags].join(' '),
        ms,
        cpuMs,
        peakMb,
        kept: stages.map(({ kept }) => kept).join(' '),
      });
    }
    console.table(rows);
  });
  thresholds(tagged, await problemsOf(heldOut));
}
