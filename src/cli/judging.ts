import { UsageError } from '../errors.ts';
import { Home } from '../events/home.ts';
import { renderFailure } from '../judge/failure.ts';
import { Judge } from '../judge/judge.ts';
import { seemsToHaveSeveralAnswers } from '../judge/statement.ts';
import { type NamedTest, runSuite, testsOf } from '../judge/suite.ts';
import type { Comparison } from '../judge/trial.ts';
import { concernsOf } from '../problems/concerns.ts';
import { type Language, limitsOf, type Problem, type Source } from '../problems/problem.ts';
import { at } from '../problems/reading.ts';
import { readSource } from '../problems/source.ts';
import { type CommonOptions, exitCodes, homePath } from './command.ts';
import { notice, report } from './output.ts';
import { problemFrom, type ProblemOptions } from './problem-options.ts';
import { type JudgedProgram, verdictsText } from './verdicts.ts';

export interface JudgeCommandOptions extends CommonOptions, ProblemOptions {
  language?: Language;
  failFast?: boolean;
}

interface Sitting {
  judge: Judge;
  problem: Problem;
  tests: NamedTest[];
  comparison: Promise<Comparison>;
  options: JudgeCommandOptions;
  onResult: () => void;
}

async function judgeProgram(path: string, source: Source, sitting: Sitting): Promise<JudgedProgram> {
  const { judge, problem, tests, onResult } = sitting;
  const { language, failFast } = sitting.options;
  const compiling = language ? judge.compile(source) : judge.compileInEitherStandard(source);
  const [compiled, comparison] = await Promise.all([compiling, sitting.comparison]);
  if (!compiled.ok) return { path, verdict: 'CE', tests: [], log: compiled.log };
  const limits = limitsOf(problem);
  const results = await runSuite(judge, compiled.program, tests, { limits, comparison, failFast, onResult });
  const rows = results.map(({ verdict, cpuMs, memoryKb, message }, index) => {
    return { name: tests[index]!.name, verdict, cpuMs, memoryKb, message };
  });
  const first = results.findIndex(({ verdict }) => verdict !== 'AC');
  const failed = results[first];
  const judged = { path, language: compiled.program.source.language, tests: rows };
  if (!failed) return { ...judged, verdict: 'AC' };
  const { input, expected } = tests[first]!;
  const failure = renderFailure(
    comparison.interactor ? { input, stderr: failed.stderr } : { input, expected, ...failed },
  );
  const inconclusive = failed.difference !== undefined && seemsToHaveSeveralAnswers(problem);
  return { ...judged, verdict: failed.verdict, failure, inconclusive };
}

function requireJudgeable(problem: Problem, tests: NamedTest[], path: string): void {
  if (tests.length === 0) throw new UsageError(`${path} has no samples and no tests, so there is nothing to judge by.`);
  for (const { kind, text } of concernsOf(problem)) {
    if (kind === 'interactive') throw new UsageError(`${text} Give one with --interactor.`);
    if (kind === 'default-limit') notice(`note: ${text}`);
  }
}

async function record(home: Home, problem: Problem, sources: Source[], programs: JudgedProgram[]): Promise<void> {
  const blobs = await Promise.all(sources.map(({ text }) => home.blobs.put(text)));
  await home.log.append(
    programs.map(({ verdict, tests }, index) => ({
      type: 'ProgramJudged',
      data: {
        problemId: problem.id,
        program: blobs[index]!,
        verdict,
        tests: tests.map(({ verdict, cpuMs, memoryKb }) => ({ verdict, cpuMs, memoryKb })),
      },
    })),
  );
}

/** A count on the terminal, once the wait is long enough to notice. */
function progress(total: number): { advance: () => void; clear: () => void } {
  let done = 0;
  let isShown = false;
  const show = (text: string): void => {
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
    isShown = true;
  };
  const timer = setInterval(() => show(done === 0 ? 'Compiling…' : `${done} of ${total} tests`), 250);
  const clear = (): void => {
    clearInterval(timer);
    if (isShown) show('');
  };
  return { advance: () => done++, clear };
}

export async function judgePrograms(problemPath: string, paths: string[], options: JudgeCommandOptions): Promise<void> {
  const problem = await problemFrom(problemPath, options);
  const sources = paths.map((path) => at(path, () => readSource(path, { language: options.language })));
  const tests = testsOf(problem);
  requireJudgeable(problem, tests, problemPath);

  const judge = await Judge.open();
  const { advance, clear } = progress(tests.length * paths.length);
  try {
    const comparison = judge.comparison(problem);
    const sitting = { judge, problem, tests, comparison, options, onResult: advance };
    const programs = await Promise.all(
      paths.map((path, index) => judgeProgram(path, sources[index]!, sitting)),
    ).finally(clear);
    await record(new Home(homePath(options)), problem, sources, programs);
    const limits = limitsOf(problem);
    report(
      options,
      { problem: problem.id, timeLimitMs: limits.timeMs, memoryLimitMb: limits.memoryMb, programs },
      () => verdictsText(programs, tests.length, limits),
      programs.every(({ verdict }) => verdict === 'AC') ? exitCodes.yes : exitCodes.no,
    );
  } finally {
    await judge.close();
  }
}
