import type { RunRequest } from '../../actors/coordinator/start-run.ts';
import { UsageError } from '../../errors.ts';
import { command, positiveInteger, wholeNumber } from '../command.ts';
import { problemFrom, type ProblemOptions, withProblemOptions } from '../problem-options.ts';
import { type TeamFlags, withTeamOptions } from '../solving/options.ts';

interface TestsOptions extends Omit<TeamFlags, 'model'>, ProblemOptions {
  /** A model's name, or false after --no-model. */
  model?: string | false;
  output: string;
  reference?: string;
  count?: number;
  seed?: number;
}

async function run(problemPath: string, programPaths: string[], options: TestsOptions): Promise<void> {
  const { readSource } = await import('../../problems/source.ts');
  const { outputFolder } = await import('../solving/output-path.ts');
  const { vetProblem, withSession } = await import('../solving/session.ts');
  const { present } = await import('../solving/presentation.ts');
  const useModel = options.model !== false;
  const problem = await problemFrom(problemPath, options);
  const output = outputFolder(options.output);
  vetProblem(problem, useModel);
  if (problem.interactor) throw new UsageError('No suite can be certified for an interactive problem.');
  if (!useModel && (!problem.inputSpec?.length || options.reference === undefined))
    throw new UsageError('With --no-model, give --reference FILE and an input spec: an inputSpec, or --spec FILE.');

  const request = {
    goal: 'tests',
    problem,
    given: programPaths.map((name) => ({ name, source: readSource(name) })),
    reference: options.reference === undefined ? undefined : readSource(options.reference),
    useModel,
    output,
    seed: options.seed,
    settings: options.count === undefined ? {} : { targetTests: options.count },
  } satisfies RunRequest;
  await withSession(
    { ...options, model: options.model || undefined },
    { usesModel: useModel },
    async ({ team, watch }) =>
      present(options, team.home, await watch((driving) => team.run(request, driving)), output),
  );
}

export const tests = command(
  'tests',
  'write a certified suite as an ICPC package, and tell which test stops which program',
  'tests problem.md -o maxsum',
  'tests problem.yaml slow.cpp wrong.cpp --reference right.cpp --no-model -o maxsum',
)
  .argument('<problem>', 'a statement, or a problem in any known format; - is stdin')
  .argument('[programs...]', 'submissions to stop; those that pass the suite are attacked, and hacks join it')
  .requiredOption('-o, --output <dir>', 'a new or empty folder')
  .option('--reference <file>', 'a program whose answers are trusted')
  .option('--count <n>', 'how many tests to generate (default: 50, or 200 with --reference)', positiveInteger)
  .option('--seed <n>', 'for generated inputs (default: random)', wholeNumber)
  .action(run);
withTeamOptions(withProblemOptions(tests)).option('--no-model', 'generate from the input spec alone; needs no key');
