import { join } from 'node:path';
import { table } from '../src/cli/output.ts';
import { Judge } from '../src/judge/judge.ts';
import { runSuite, testsOf } from '../src/judge/suite.ts';
import { readYaml } from '../src/problems/files/yaml.ts';
import type { Limits, Submission, Verdict } from '../src/problems/problem.ts';
import { type Entry, readEntries } from '../src/problems/read.ts';

interface Judged {
  submission: Submission;
  verdict: Verdict;
  slowestMs: number;
  why: string;
}

/** The package format's rule for a limit that is not stated: a multiple of the slowest accepted run, in whole seconds. */
function derivedLimitMs(folder: string, slowestMs: number): number {
  const settings = readYaml(join(folder, 'problem.yaml')) as { limits?: { time_multiplier?: number } } | undefined;
  return Math.max(1, Math.ceil(((settings?.limits?.time_multiplier ?? 5) * slowestMs) / 1000)) * 1000;
}

const generousMs = 30_000;
const packageMemoryMb = 1024;

async function judgePackage(judge: Judge, { problem, where }: Entry): Promise<{ limits: Limits; judged: Judged[] }> {
  const comparison = await judge.comparison(problem);
  const tests = testsOf(problem);
  const memoryMb = problem.memoryLimitMb ?? packageMemoryMb;
  const judgeOne = async (submission: Submission, timeMs: number): Promise<Judged> => {
    const compiled = await judge.compileInEitherStandard(submission.source);
    if (!compiled.ok)
      return { submission, verdict: 'CE', slowestMs: 0, why: /.*error.*/i.exec(compiled.log)?.[0] ?? compiled.log };
    const options = { limits: { timeMs, memoryMb }, comparison, failFast: true };
    const results = await runSuite(judge, compiled.program, tests, options);
    const { verdict, message, stderr } = results.at(-1)!;
    const slowestMs = Math.max(...results.map(({ cpuMs }) => cpuMs));
    const why = `${tests[results.length - 1]!.name}: ${message} ${stderr.trim().split('\n').at(-1)}`;
    return { submission, verdict, slowestMs, why: verdict === 'AC' ? `${slowestMs} ms at most` : why };
  };
  const all = (accepted: boolean, timeMs: number): Promise<Judged[]> =>
    Promise.all(
      (problem.submissions ?? [])
        .filter(({ verdict }) => (verdict === 'AC') === accepted)
        .map((submission) => judgeOne(submission, timeMs)),
    );
  const accepted = await all(true, problem.timeLimitMs ?? generousMs);
  const timeMs =
    problem.timeLimitMs ?? derivedLimitMs(where, Math.max(0, ...accepted.map(({ slowestMs }) => slowestMs)));
  return { limits: { timeMs, memoryMb }, judged: [...accepted, ...(await all(false, timeMs))] };
}

/** Judges every submission of the ICPC packages under the given paths, and lists those whose folder names another verdict. */
export async function run(paths: string[]): Promise<void> {
  if (paths.length === 0) return console.log('Needs ICPC problem packages: npm run bench -- packages FOLDER…');
  const judge = await Judge.open();
  let [agreeing, total] = [0, 0];
  for await (const entry of readEntries(paths, { onBad: (error) => console.log(`not read: ${error.message}`) })) {
    const { limits, judged } = await judgePackage(judge, entry);
    const differing = judged.filter(({ submission, verdict }) => submission.verdict !== verdict);
    total += judged.length;
    agreeing += judged.length - differing.length;
    console.log(`${entry.problem.id} (${limits.timeMs} ms): ${judged.length - differing.length} of ${judged.length}`);
    const rows = differing.map(({ submission, verdict, why }) => [`  ${submission.name}`, verdict, why.slice(0, 160)]);
    if (rows.length > 0) console.log(table(rows));
  }
  console.log(`${agreeing} of ${total} submissions get the verdict that their folder names.`);
  await judge.close();
}
