import { UsageError } from '../../errors.ts';
import { tidyInput } from '../../inputs/validate.ts';
import type { Judge } from '../../judge/judge.ts';
import type { Build, Program } from '../../judge/program.ts';
import { limitsOf, type Source } from '../../problems/problem.ts';
import { buildAhead } from '../testing/build-ahead.ts';
import { refusalBy } from '../testing/test-bed.ts';
import { seemsToHaveSeveralAnswers, type RunRequest } from './start-run.ts';

async function compiled(judge: Judge, name: string, source: Source, build?: Build): Promise<Program> {
  const compilation = await judge.compile(source, build);
  if (!compilation.ok) throw new UsageError(`${name} does not compile:\n${compilation.log}`);
  return compilation.program;
}

/** The user's reference will be trusted, so it must give the samples' answers wherever it finishes. */
async function vetReference(judge: Judge, { problem }: RunRequest, source: Source): Promise<void> {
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
}

async function vetValidator(judge: Judge, { problem }: RunRequest, source: Source): Promise<void> {
  const validator = await compiled(judge, 'The validator', source, 'jury');
  for (const [index, { input }] of problem.samples.entries()) {
    const refusal = await refusalBy(judge, validator, tidyInput(input));
    if (refusal !== undefined) throw new UsageError(`The validator rejects sample ${index + 1}: ${refusal}`);
  }
}

/** Finds what is wrong with the user's own programs, the checker among them, before anything is spent. */
export async function vetPrograms(judge: Judge, request: RunRequest): Promise<void> {
  const { goal, problem, given = [], reference } = request;
  const vetting = Promise.all([
    judge.comparison(problem),
    problem.validator && vetValidator(judge, request, problem.validator),
    reference && vetReference(judge, request, reference),
    ...(goal === 'hack' ? given : []).map(({ name, source }) => compiled(judge, name, source)),
  ]);
  if (goal === 'hack') for (const { source } of given) buildAhead(judge, source);
  await vetting;
}
