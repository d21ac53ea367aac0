import type { Tools } from '../../actors/job.ts';
import { groundWith } from '../../actors/testing/ground.ts';
import { TestBed } from '../../actors/testing/test-bed.ts';
import type { ProgramScore } from '../../events/schemas/batch.ts';
import type { Code } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import { tidyInput } from '../../inputs/validate.ts';
import { CheckerFault } from '../../judge/jury.ts';
import type { Program } from '../../judge/program.ts';
import { type NamedTest, runSuite, testsOf } from '../../judge/suite.ts';
import type { Comparison } from '../../judge/trial.ts';
import { textOf } from '../../problems/files/test-file.ts';
import { limitsOf, type Problem } from '../../problems/problem.ts';
import type { RunState } from '../../projections/run/state.ts';
import { hasSeveralAnswers, lacksChecker } from '../../projections/run/trust.ts';

export type Grade = Pick<ProgramScore, 'strict' | 'checked' | 'excuse'>;

interface Finding {
  verdict: Grade['checked']['verdict'];
  message: string;
}

/** Each costs more than the time limit. The tests that are then left count as failed. */
const timeoutsToStop = 3;
const messageLength = 300;

/** Judges a run's programs on a problem's samples and hidden tests: strictly, and under the run's Oracle. */
export class HiddenTests {
  private readonly tests: NamedTest[];
  private bed?: Promise<TestBed>;
  private refusals?: Promise<Map<NamedTest, string>>;

  constructor(
    private readonly tools: Tools,
    private readonly problem: Problem,
    private readonly state: RunState,
    private readonly comparison: Comparison,
  ) {
    this.tests = testsOf(problem);
  }

  /** Grades of one run's programs. Their pass counts are over the same tests. */
  async grade(codes: Code[]): Promise<Grade[]> {
    const grades = await Promise.all(codes.map((code) => this.gradeOne(code)));
    const total = this.tests.length - ((await this.refusals)?.size ?? 0);
    return grades.map(({ checked, ...grade }) => ({
      ...grade,
      checked: { ...checked, total, passed: checked.verdict === 'AC' ? total : checked.passed },
    }));
  }

  private async gradeOne({ text, language }: Code): Promise<Grade> {
    const { judge, blobs } = this.tools;
    const { tests, comparison } = this;
    const compiled = await judge.compile({ language, text: await blobs.get(text) });
    if (!compiled.ok) return { strict: { verdict: 'CE' }, checked: { verdict: 'CE', passed: 0, total: 0 } };

    const limits = limitsOf(this.problem);
    const results = await runSuite(judge, compiled.program, tests, { limits, comparison, failFast: true });
    const [last, test] = [results.at(-1), tests[results.length - 1]];
    if (!last || !test || last.verdict === 'AC')
      return { strict: { verdict: 'AC' }, checked: { verdict: 'AC', passed: 0, total: 0 } };
    const failure = { test: test.name, message: excerpt(last.message, messageLength) };
    return { strict: { verdict: last.verdict, failure }, ...(await this.check(compiled.program, results, test)) };
  }

  /** Goes on from the first strict failure, through the valid tests. */
  private async check(program: Program, known: Finding[], failed: NamedTest): Promise<Omit<Grade, 'strict'>> {
    const refusals = await (this.refusals ??= this.validate());
    const findings = new Map<NamedTest, Finding>();
    const queue = this.tests.entries();
    let timeouts = 0;
    const work = async (): Promise<void> => {
      for (const [index, test] of queue) {
        if (timeouts >= timeoutsToStop) return;
        if (refusals.has(test)) continue;
        const finding = await this.judged(program, test, known[index]);
        if (finding.verdict === 'TLE') timeouts++;
        findings.set(test, finding);
      }
    };
    await Promise.all(Array.from({ length: this.tools.judge.cores }, work));

    const inOrder = this.tests.flatMap((test) => (findings.has(test) ? [{ test, ...findings.get(test)! }] : []));
    const failures = inOrder.filter(({ verdict }) => verdict !== 'AC');
    const worst = failures.find(({ verdict }) => verdict !== 'undecided') ?? failures[0];
    const failure = worst && { test: worst.test.name, message: excerpt(worst.message, messageLength) };
    const checked = { verdict: worst?.verdict ?? 'AC', passed: inOrder.length - failures.length, total: 0, failure };
    const refusal = refusals.get(failed);
    if (refusal !== undefined) return { checked, excuse: `${failed.name} breaks the statement: ${refusal}` };
    const isAccepted = findings.get(failed)?.verdict === 'AC';
    return { checked, excuse: isAccepted ? `the Oracle accepts another answer to ${failed.name}` : undefined };
  }

  /** An output that matches is right. One that does not is put to the Oracle, unless the problem has its own checker. */
  private async judged(program: Program, test: NamedTest, known?: Finding): Promise<Finding> {
    const { judge } = this.tools;
    const limits = limitsOf(this.problem);
    const strict = known ?? (await judge.test(program, test, { limits, comparison: this.comparison }));
    if (strict.verdict !== 'WA' || this.comparison.checker || this.comparison.interactor) return strict;
    if (lacksChecker(this.state)) return { ...strict, verdict: 'undecided' };
    const { comparison, ground } = await this.openBed();
    if (!hasSeveralAnswers(this.state) && ground.tolerance === undefined) return strict;
    return judge.test(program, test, { limits, comparison }).catch((error: unknown) => {
      if (!(error instanceof CheckerFault)) throw error;
      return { verdict: 'undecided', message: error.message };
    });
  }

  private openBed(): Promise<TestBed> {
    return (this.bed ??= TestBed.open(groundWith(this.state, this.state.suite?.kit), this.tools));
  }

  /** Why hidden inputs break the statement. Stray blanks do not, and a validator that accepts none is not believed. */
  private async validate(): Promise<Map<NamedTest, string>> {
    const refusals = new Map<NamedTest, string>();
    const bed = await this.openBed();
    if (!bed.spec && bed.validators.length === 0) return refusals;
    const hidden = this.tests.slice(this.problem.samples.length);
    const queue = hidden.values();
    const work = async (): Promise<void> => {
      for (const test of queue) {
        const refusal = await bed.invalidity(tidyInput(textOf(test.input)));
        if (refusal !== undefined) refusals.set(test, excerpt(refusal, messageLength));
      }
    };
    await Promise.all(Array.from({ length: this.tools.judge.cores }, work));
    return refusals.size === hidden.length ? new Map() : refusals;
  }
}
