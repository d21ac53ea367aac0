import { availableParallelism } from 'node:os';
import { existsSync } from 'node:fs';
import { Fault, UsageError } from '../errors.ts';
import type { Data, JuryProgram, Limits, PublicProblem, Source } from '../problems/problem.ts';
import { withBytes } from './bytes.ts';
import { Cache, defaultCacheFolder } from './cache.ts';
import { Compiler } from './compiler.ts';
import { defaultOutputBytes, type Execution } from './execution.ts';
import { mebibyte } from './job.ts';
import { CheckerFault, type Jury, protocolOf } from './jury.ts';
import { Pool } from './pool.ts';
import { type Check, probe } from './probe.ts';
import type { Build, Compilation, Program } from './program.ts';
import { tokenRulesOf } from './statement.ts';
import { compareTokens, type Decision } from './tokens.ts';
import { buildLauncher, findCompiler } from './toolchain.ts';
import { check, type Comparison, execute, runTest, type TestCase, type TestResult } from './trial.ts';
import type { Workspace } from './workspace.ts';

export interface JudgeOptions {
  /** Default: $SOLVITA_CACHE, or solvita in $XDG_CACHE_HOME or ~/.cache. */
  cacheFolder?: string;
  /** Default: 2048. */
  cacheMb?: number;
  /** How many programs run at once. Default: the number of cores. */
  cores?: number;
  /** The real testlib.h, or its folder. Default: $SOLVITA_TESTLIB. */
  testlibPath?: string;
  /** Default: 30 s and 2048 MB. */
  compilerLimits?: Limits;
  /** For checkers and interactors. Default: 20 s and 2048 MB. */
  checkerLimits?: Limits;
}

/** Compiles, runs and compares, always confined. Calls may be made all at once: they queue for the cores. */
export class Judge {
  readonly cores: number;
  /** With so many calls at once, no core waits between two runs. */
  readonly capacity: number;
  private readonly cache: Cache;
  private readonly pool: Pool;
  private readonly compiler: Compiler;
  private readonly testlibPath?: string;

  private constructor(private readonly options: JudgeOptions) {
    this.cores = options.cores ?? availableParallelism();
    this.cache = new Cache(options.cacheFolder ?? defaultCacheFolder(), (options.cacheMb ?? 2048) * mebibyte);
    this.pool = new Pool(this.cores, () => buildLauncher(this.cache, findCompiler()));
    this.capacity = this.pool.size;
    this.testlibPath = options.testlibPath ?? process.env.SOLVITA_TESTLIB;
    this.compiler = new Compiler(this.cache, this.pool, {
      limits: options.compilerLimits ?? { timeMs: 30_000, memoryMb: 2048 },
      testlibPath: this.testlibPath,
    });
  }

  static async open(options: JudgeOptions = {}): Promise<Judge> {
    return new Judge(options);
  }

  /** Tries the compiler and the sandbox, and says what is missing. */
  check(): Promise<Check[]> {
    return probe(this);
  }

  /** Precompiles headers ahead of need. It never rejects: compiling works without them, and reports its own faults. */
  async warm(): Promise<void> {
    await this.compiler.warm().catch(() => undefined);
  }

  async compile(source: Source, build: Build = 'contest'): Promise<Compilation> {
    this.pool.assertOpen();
    return this.compiler.compile(source, build);
  }

  /** For a file whose extension names no standard: what does not compile as C++17 is tried as C++20. */
  async compileInEitherStandard(source: Source, build: Build = 'contest'): Promise<Compilation> {
    const compiled = await this.compile(source, build);
    if (compiled.ok || compiled.isOverLimit || source.language !== 'cpp17') return compiled;
    return this.compile({ ...source, language: 'cpp20' }, build);
  }

  /** One run, with all of its output. A sanitized program gets five times the time, and more memory. */
  run(program: Program, { input, args, limits }: { input: Data; args?: string[]; limits: Limits }): Promise<Execution> {
    return this.using([program], async (workspace) => {
      const request = { input, args, limits: { ...limits, outputBytes: defaultOutputBytes } };
      const { stdout, ...ending } = await execute(workspace, program, request);
      return { ...ending, stdout: stdout.read(0, stdout.size).toString() };
    });
  }

  /** Compiles the problem's checker and interactor. One that does not compile is a `CheckerFault`. */
  async comparison(
    problem: Pick<PublicProblem, 'statement' | 'tokenRules' | 'checker' | 'interactor'>,
  ): Promise<Comparison> {
    const [checker, interactor] = await Promise.all([
      problem.checker && this.jury('checker', problem.checker),
      problem.interactor && this.jury('interactor', problem.interactor),
    ]);
    return { rules: tokenRulesOf(problem), checker, interactor };
  }

  async compare(comparison: Comparison, test: { input: Data; output: Data; expected: Data }): Promise<Decision> {
    const { rules, checker, interactor } = comparison;
    if (interactor) throw new UsageError('An interactive problem has no output to compare: its program must be run.');
    if (checker)
      return this.using([checker.program], (workspace) =>
        check(workspace, checker, test, workspace.stage('stdout', test.output)),
      );
    return withBytes(test.output, (output) =>
      withBytes(test.expected, (expected) => compareTokens(output, expected, rules)),
    );
  }

  /** Without `expected`, only time, memory and crashes are judged. */
  test(
    program: Program,
    test: TestCase,
    { limits, comparison }: { limits: Limits; comparison: Comparison },
  ): Promise<TestResult> {
    const programs = [program, comparison.checker?.program, comparison.interactor?.program];
    return this.using(
      programs.filter((used) => used !== undefined),
      (workspace) => runTest(workspace, program, test, limits, comparison),
    );
  }

  /** Kills what is running. Calls that are pending reject. */
  async close(): Promise<void> {
    await this.pool.close();
    await this.cache.settled();
  }

  private async jury(role: Jury['role'], source: JuryProgram): Promise<Jury> {
    const { language, text, files, args = [] } = source;
    const compiled = await this.compileInEitherStandard({ language, text, files }, 'jury');
    if (!compiled.ok) {
      const hasReal = files?.['testlib.h'] ?? this.testlibPath;
      const hint =
        text.includes('testlib.h') && !hasReal
          ? '\nIf it needs all of testlib, put testlib.h beside it or set SOLVITA_TESTLIB.'
          : '';
      throw new CheckerFault(`The ${role} does not compile:\n${compiled.log}${hint}`);
    }
    const limits = this.options.checkerLimits ?? { timeMs: 20_000, memoryMb: 2048 };
    return { role, program: compiled.program, protocol: protocolOf(source), args, limits };
  }

  /** Any process may drop a program from the cache while it is in use. It is then built again, and the work repeated. */
  private async using<Result>(programs: Program[], work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    for (let rebuilds = 0; ; rebuilds++) {
      const attempt = this.pool.use(work);
      await attempt.catch(() => undefined);
      const dropped = programs.filter(({ folder }) => !existsSync(folder));
      if (dropped.length === 0) return attempt;
      if (rebuilds === 3) throw new Fault('Programs keep vanishing from the cache. Is it too small for them?');
      for (const program of dropped) {
        const compiled = await this.compile(program.source, program.build);
        if (!compiled.ok) throw new Fault(`A program that had compiled no longer does:\n${compiled.log}`);
        Object.assign(program, compiled.program);
      }
    }
  }
}
