import { Fault } from '../../errors.ts';
import type { Blobs } from '../../events/blobs.ts';
import type { Code, Test, TestOutcome } from '../../events/schemas/programs.ts';
import { excerpt } from '../../excerpt.ts';
import { compileSpec, type Spec } from '../../inputs/spec.ts';
import { tidyInput, validate } from '../../inputs/validate.ts';
import type { Execution } from '../../judge/execution.ts';
import { CheckerFault } from '../../judge/jury.ts';
import type { Build, Compilation, Program } from '../../judge/program.ts';
import type { Comparison } from '../../judge/trial.ts';
import { InputSpec } from '../../problems/input-spec.ts';
import { type Limits, limitsOf, type PublicProblem } from '../../problems/problem.ts';
import type { Tools } from '../job.ts';
import { loadProblem } from '../prompt-parts.ts';
import { Effort } from './effort.ts';
import type { Ground } from './ground.ts';
import { type Case, loadSource, storeSource, storeTest } from './stored-tests.ts';

export type Outcome = Omit<TestOutcome, 'test'>;

/** The exit code by which a brute force says that an input is too large for it. */
export const declinedExitCode = 77;
export const helperLimits: Limits = { timeMs: 10_000, memoryMb: 1024 };
const bruteForceMs = 1000;

export type Answer =
  | { text: string; cpuMs: number }
  | { text?: undefined; cpuMs?: number; trouble: 'declined' | 'slow' | 'crashed'; detail: string };

/** A testlib validator accepts with exit code 0, and an ICPC one with 42. */
export async function refusalBy(
  judge: Pick<TestBed, 'run'>,
  validator: Program,
  input: string,
): Promise<string | undefined> {
  const { status, exitCode, stderr } = await judge.run(validator, { input, limits: helperLimits });
  return status === 'OK' || exitCode === 42 ? undefined : excerpt(stderr.trim(), 300) || status;
}

/** The problem as the run judges it: with the Planner's tolerance and the Oracle's checker, where it has none of its own. */
export async function problemOn({ problem, tolerance, checker }: Ground, blobs: Blobs): Promise<PublicProblem> {
  const given = await loadProblem(problem, blobs);
  return {
    ...given,
    tokenRules:
      given.tokenRules ?? (tolerance ? { absoluteTolerance: tolerance, relativeTolerance: tolerance } : undefined),
    checker:
      given.checker ??
      (checker && { language: checker.language, text: await blobs.get(checker.text), protocol: 'testlib' }),
  };
}

/** A ground with its programs compiled: it validates inputs, answers them and judges outputs. */
export class TestBed {
  readonly limits: Limits;
  readonly effort = new Effort();
  private readonly built = new Map<string, Promise<Program>>();

  private constructor(
    readonly ground: Ground,
    readonly tools: Tools,
    readonly problem: PublicProblem,
    readonly spec: Spec | undefined,
    readonly comparison: Comparison,
    /** The problem's own and the Oracle's. */
    readonly validators: Code[],
  ) {
    this.limits = limitsOf(problem);
  }

  static async open(ground: Ground, tools: Tools): Promise<TestBed> {
    const problem = await problemOn(ground, tools.blobs);
    const spec = ground.spec && compileSpec(InputSpec.parse(JSON.parse(await tools.blobs.get(ground.spec))));
    const given = problem.validator && (await storeSource(problem.validator, tools.blobs));
    const validators = [given, ground.validator].filter((validator) => validator !== undefined);
    return new TestBed(ground, tools, problem, spec, await tools.judge.comparison(problem), validators);
  }

  async compile(code: Code, build: Build = 'contest'): Promise<Compilation> {
    return this.tools.judge.compile(await loadSource(code, this.tools.blobs), build);
  }

  /** A program that is known to compile. */
  program(code: Code, build: Build = 'contest'): Promise<Program> {
    const key = code.text + (code.files ?? '') + build;
    const program =
      this.built.get(key) ??
      this.compile(code, build).then((compiled) => {
        if (!compiled.ok)
          throw new Fault(`A program that compiled before no longer does:\n${excerpt(compiled.log, 1000)}`);
        return compiled.program;
      });
    this.built.set(key, program);
    return program;
  }

  async run(program: Program, request: { input: string; args?: string[]; limits: Limits }): Promise<Execution> {
    const run = await this.tools.judge.run(program, request);
    this.effort.add(request.input, run.cpuMs);
    return run;
  }

  /** Why the spec or the validator rejects the input, if one does. */
  async invalidity(input: string): Promise<string | undefined> {
    return (this.spec && validate(this.spec, input)) ?? (await this.validatorRefusal(input));
  }

  async validatorRefusal(input: string): Promise<string | undefined> {
    for (const validator of this.validators) {
      const refusal = await refusalBy(this, await this.program(validator, 'jury'), input);
      if (refusal !== undefined) return refusal;
    }
    return undefined;
  }

  /** A generator's output, if it ran to its end. */
  async generate(generator: Program, args: string[]): Promise<string | undefined> {
    const run = await this.run(generator, { input: '', args, limits: helperLimits });
    return run.status === 'OK' ? tidyInput(run.stdout) : undefined;
  }

  /** The reference's answer. `patience` stretches its time, for an input that matters more than most. */
  async answer(input: string, patience = 1): Promise<Answer> {
    const { reference } = this.ground;
    if (!reference) return { trouble: 'declined', detail: 'there is no reference' };
    const timeMs = patience * (['given', 'solution'].includes(reference.by) ? this.limits.timeMs : bruteForceMs);
    const limits = { timeMs, memoryMb: Math.max(this.limits.memoryMb, helperLimits.memoryMb) };
    const run = await this.run(await this.program(reference.code), { input, limits });
    if (run.status === 'OK') return { text: run.stdout, cpuMs: run.cpuMs };
    if (run.exitCode === declinedExitCode) return { trouble: 'declined', detail: 'it declined the input as too large' };
    if (run.status !== 'RE') return { trouble: 'slow', detail: run.status, cpuMs: run.cpuMs };
    return {
      trouble: 'crashed',
      detail: `${run.signal ?? `exit code ${run.exitCode}`} ${excerpt(run.stderr, 300)}`.trim(),
    };
  }

  /** Whether an output is as good as the expected one. A checker that fails accepts nothing. */
  async compare(input: string, output: string, expected: string): Promise<{ accepted: boolean; message: string }> {
    return this.tools.judge.compare(this.comparison, { input, output, expected }).catch((error: unknown) => {
      if (!(error instanceof CheckerFault)) throw error;
      return { accepted: false, message: error.message };
    });
  }

  async judge(
    program: Program,
    test: Case,
    { limits = this.limits, comparison = this.comparison } = {},
  ): Promise<Outcome> {
    try {
      const { verdict, cpuMs, memoryKb, message, output } = await this.tools.judge.test(program, test, {
        limits,
        comparison,
      });
      this.effort.add(test.input, cpuMs);
      if (verdict === 'AC') return { verdict, cpuMs, memoryKb };
      return { verdict, cpuMs, memoryKb, message: excerpt(message, 400), output: excerpt(output, 600) };
    } catch (error) {
      // The checker may have found the reference's answer at fault, so this is a question and not a verdict.
      if (!(error instanceof CheckerFault)) throw error;
      return { verdict: 'undecided', cpuMs: 0, memoryKb: 0, message: excerpt(error.message, 400) };
    }
  }

  /** Stores a case whose expected output, if it has one, is this reference's. */
  store(test: Case, kind: Test['kind'], label: string): Promise<Test> {
    return storeTest(test, { kind, label, by: this.ground.reference?.by }, this.tools.blobs);
  }
}
