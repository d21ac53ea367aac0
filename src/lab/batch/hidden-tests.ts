import type { Tools } from '../../actors/job.ts';
import { groundWith } from '../../actors/testing/ground.ts';
import { loadSource } from '../../actors/testing/stored-tests.ts';
import { TestBed } from '../../actors/testing/test-bed.ts';
import type { ProgramScore } from '../../events/schemas/batch.ts';
import { excerpt } from '../../excerpt.ts';
import { tidyInput } from '../../inputs/validate.ts';
import { sizeOf } from '../../judge/bytes.ts';
import { CheckerFault } from '../../judge/jury.ts';
import type { Program } from '../../judge/program.ts';
import { type NamedTest, testsOf, workThrough } from '../../judge/suite.ts';
import type { Comparison } from '../../judge/trial.ts';
import { textOf } from '../../problems/files/test-file.ts';
import { limitsOf, type Problem } from '../../problems/problem.ts';
import type { Candidate, RunState } from '../../projections/run/state.ts';
import { lacksChecker } from '../../projections/run/trust.ts';

export type Grade = Pick<ProgramScore, 'strict' | 'checked' | 'excuse'>;

/** Before it is known how many tests are valid. */
type Uncounted = Omit<Grade, 'checked'> & { checked: Omit<Grade['checked'], 'total'> };

interface Finding {
  verdict: Grade['checked']['verdict'];
  message: string;
}

/** Each costs more than the time limit. The tests that are then left count as failed. */
const timeoutsToStop = 3;
const messageLength = 300;
/** In bytes. A larger input is taken to be valid. */
const largestValidated = 64 << 20;

/** A sure failure comes before one in doubt. */
function firstFailure(findings: [NamedTest, Finding][]): [NamedTest, Finding] | undefined {
  const failures = findings.filter(([, { verdict }]) => verdict !== 'AC');
  return failures.find(([, { verdict }]) => verdict !== 'undecided') ?? failures[0];
}

function judgementOf([test, { verdict, message }]: [NamedTest, Finding]): Grade['strict'] {
  return { verdict, failure: { test: test.name, message: excerpt(message, messageLength) } };
}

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
  async grade(programs: Candidate[]): Promise<Grade[]> {
    const grades = await Promise.all(programs.map((program) => this.gradeOne(program)));
    const total = this.tests.length - ((await this.refusals)?.size ?? 0);
    return grades.map(({ checked, ...grade }) => ({
      ...grade,
      checked: { ...checked, total, passed: checked.verdict === 'AC' ? total : checked.passed },
    }));
  }

  private async gradeOne(candidate: Candidate): Promise<Uncounted> {
    const { judge, blobs } = this.tools;
    const { tests, comparison } = this;
    const compiled = await judge.compile(await loadSource(candidate.code, blobs));
    if (!compiled.ok) return { strict: { verdict: 'CE' }, checked: { verdict: 'CE', passed: 0 } };

    const passed = this.samplesPassed(candidate);
    const known = await workThrough(tests, judge.cores, async (test, stop): Promise<Finding> => {
      if (passed.includes(test)) return { verdict: 'AC', message: '' };
      const finding = await this.run(compiled.program, test, comparison);
      if (finding.verdict !== 'AC' && finding.verdict !== 'undecided') stop();
      return finding;
    });
    const failed = firstFailure(known);
    if (!failed) return { strict: { verdict: 'AC' }, checked: { verdict: 'AC', passed: 0 } };
    return { strict: judgementOf(failed), ...(await this.check(compiled.program, new Map(known), failed[0])) };
  }

  /** The samples that the run has seen it pass, unless the run's comparison may be the more lenient one. */
  private samplesPassed({ outcomes }: Candidate): NamedTest[] {
    const { state, tests, problem } = this;
    const { checker, tolerance } = groundWith(state, state.suite?.kit);
    if (checker ?? tolerance) return [];
    const passed = state.start.samples.filter(({ id }) => outcomes[id]?.verdict === 'AC');
    return tests.slice(0, problem.samples.length).filter(({ name }) => passed.some(({ label }) => label === name));
  }

  /** Goes on from the first strict failure, through the valid tests. */
  private async check(
    program: Program,
    known: Map<NamedTest, Finding>,
    failed: NamedTest,
  ): Promise<Omit<Uncounted, 'strict'>> {
    const refusals = await (this.refusals ??= this.validate());
    const valid = this.tests.filter((test) => !refusals.has(test));
    let timeouts = 0;
    const findings = await workThrough(valid, this.tools.judge.cores, async (test, stop) => {
      const strict = known.get(test) ?? (await this.run(program, test, this.comparison));
      if (strict.verdict === 'TLE' && ++timeouts === timeoutsToStop) stop();
      return strict.verdict === 'WA' ? this.appeal(program, test, strict) : strict;
    });

    const worst = firstFailure(findings);
    const passed = findings.filter(([, { verdict }]) => verdict === 'AC').length;
    const judgement = worst ? judgementOf(worst) : ({ verdict: 'AC' } as const);
    const checked = { ...judgement, passed };
    const refusal = refusals.get(failed);
    if (refusal !== undefined) return { checked, excuse: `${failed.name} breaks the statement: ${refusal}` };
    const isAccepted = findings.some(([test, { verdict }]) => test === failed && verdict === 'AC');
    return { checked, excuse: isAccepted ? `the Oracle accepts another answer to ${failed.name}` : undefined };
  }

  /** An output that does not match is put to the Oracle, unless the problem has a checker of its own. */
  private async appeal(program: Program, test: NamedTest, strict: Finding): Promise<Finding> {
    if (this.comparison.checker ?? this.comparison.interactor) return strict;
    if (lacksChecker(this.state)) return { ...strict, verdict: 'undecided' };
    const { comparison, ground } = await this.openBed();
    return (ground.checker ?? ground.tolerance) ? this.run(program, test, comparison) : strict;
  }

  private async run(program: Program, test: NamedTest, comparison: Comparison): Promise<Finding> {
    try {
      const { verdict, message } = await this.tools.judge.test(program, test, {
        limits: limitsOf(this.problem),
        comparison,
      });
      return { verdict, message };
    } catch (error) {
      if (!(error instanceof CheckerFault)) throw error;
      return { verdict: 'undecided', message: error.message };
    }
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
    await workThrough(hidden, this.tools.judge.cores, async (test) => {
      if (sizeOf(test.input) > largestValidated) return;
      const refusal = await bed.invalidity(tidyInput(textOf(test.input)));
      if (refusal !== undefined) refusals.set(test, excerpt(refusal, messageLength));
    });
    return refusals.size === hidden.length ? new Map() : refusals;
  }
}
