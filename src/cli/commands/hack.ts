import type { RunRequest } from '../../actors/coordinator/start-run.ts';
import { UsageError } from '../../errors.ts';
import { command, positiveNumber, wholeNumber } from '../command.ts';
import { problemFrom, type ProblemOptions, withProblemOptions } from '../problem-options.ts';
import { type TeamFlags, withTeamOptions } from '../solving/options.ts';

interface HackOptions extends Omit<TeamFlags, 'model'>, ProblemOptions {
  /** A model's name, or false after --no-model. */
  model?: string | false;
  reference?: string;
  seconds: number;
  seed?: number;
}

async function run(problemPath: string, programPath: string, options: HackOptions): Promise<void> {
  const { readSource } = await import('../../problems/source.ts');
  const { vetProblem, withSession } = await import('../solving/session.ts');
  const { present } = await import('../solving/presentation.ts');
  const useModel = options.model !== false;
  const problem = await problemFrom(problemPath, options);
  vetProblem(problem, useModel);
  if (problem.interactor) throw new UsageError('An interactive problem cannot be hacked.');
  if (!useModel && !problem.inputSpec?.length)
    throw new UsageError('With --no-model the problem needs an input spec: give it an inputSpec, or pass --spec FILE.');

  const request = {
    goal: 'hack',
    problem,
    given: [{ name: programPath, source: readSource(programPath) }],
    reference: options.reference === undefined ? undefined : readSource(options.reference),
    useModel,
    seed: options.seed,
    settings: { attackSeconds: options.seconds, exhaustAttackTime: true },
  } satisfies RunRequest;
  await withSession(
    { ...options, model: options.model || undefined },
    { usesModel: useModel },
    async ({ team, watch }) => present(options, team.home, await watch((driving) => team.run(request, driving))),
  );
}

export const hack = command(
  'hack',
  'find the smallest input that breaks a program',
  'hack problem.md solution.cpp',
  'hack problem.yaml solution.cpp --reference brute.cpp --no-model',
)
  .argument('<problem>', 'a statement, or a problem in any known format; - is stdin')
  .argument('<program>', 'in C++, C or Python 3')
  .option('--reference <file>', 'a program whose answers are trusted, such as a brute force')
  .option('--seconds <n>', 'how long the attacks that need no model go on', positiveNumber, 10)
  .option('--seed <n>', 'for generated inputs (default: random)', wholeNumber)
  .action(run);
withTeamOptions(withProblemOptions(hack)).option('--no-model', 'attack from the input spec alone; needs no key');
