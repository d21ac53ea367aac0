import { UsageError } from '../../errors.ts';
import { tidyInput } from '../../inputs/validate.ts';
import type { Judge } from '../../judge/judge.ts';
import type { Build, Program } from '../../judge/program.ts';
import { seemsToHaveSeveralAnswers } from '../../judge/statement.ts';
import { limitsOf, type Source } from '../../problems/problem.ts';
import { buildAhead } from '../testing/build-ahead.ts';
import { refusalBy } from '../testing/test-bed.ts';
import type { RunRequest } from './start-run.ts';

async function compiled(judge: Judge, name: string, source: Source, build?: Build): Promise<Program> {
  const compilation = await judge.compileInEitherStandard(source, build);
  if (!compilation.ok) throw new UsageError(`${name} does not compile:\n${compilation.log}`);
  return compilation.program;
}

/** The user's reference will be trusted, so it must give the samples' answers wherever it finishes. */
async function vetReference(judge: Judge, { problem }: RunRequest, source: Source): Promise<Source> {
  const [program, comparison] = await Promise.all([
    compiled(judge, 'The reference', source),
    judge.comparison(problem),
  ]);
  const isComparable = problem.checker !== undefined || !seemsToHaveSeveralAnswers(problem);
  for (const [index, { input, output }] of problem.samples.entries()) {
    const { verdict, message } = await judge.test(
      program,
      { input, expected: output },
      { limits: limitsOf(problem), comparison },
    );
    if (verdict === 'WA' && isComparable)
      throw new UsageError(`The reference is wrong on sample ${index + 1}: ${message}`);
  }
  return program.source;
}

async function vetValidator(judge: Judge, { problem }: RunRequest, source: Source): Promise<Source> {
  const validator = await compiled(judge, 'The validator', source, 'jury');
  for (const [index, { input }] of problem.samples.entries()) {
    const refusal = await refusalBy(judge, validator, tidyInput(input));
    if (refusal !== undefined) throw new UsageError(`The validator rejects sample ${index + 1}: ${refusal}`);
  }
  return validator.source;
}

/** Only `hack` needs its program to compile. Elsewhere a failure to compile is a verdict. */
async function vetGiven(judge: Judge, { goal }: RunRequest, name: string, source: Source): Promise<Source> {
  if (goal === 'hack') return (await compiled(judge, name, source)).source;
  const compilation = await judge.compileInEitherStandard(source);
  return compilation.ok ? compilation.program.source : source;
}

/**
 * Finds what is wrong with the user's own programs, the checker among them, before anything is spent.
 * Gives the request with each program in the standard of C++ under which it compiles.
 */
export async function vetPrograms(judge: Judge, request: RunRequest): Promise<RunRequest> {
  const { goal, problem, given: programs = [] } = request;
  const vetting = Promise.all([
    problem.validator && vetValidator(judge, request, problem.validator),
    request.reference && vetReference(judge, request, request.reference),
    Promise.all(
      programs.map(async ({ name, source }) => ({ name, source: await vetGiven(judge, request, name, source) })),
    ),
    judge.comparison(problem),
  ]);
  if (goal === 'hack')
    for (const source of [...programs.map((program) => program.source), request.reference])
      if (source) buildAhead(judge, source);
  const [validator, reference, given] = await vetting;
  return { ...request, problem: { ...problem, validator }, reference, given };
}
