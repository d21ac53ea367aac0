import { UsageError } from '../../errors.ts';
import { command, positiveInteger } from '../command.ts';
import { type GivenFlags, withGivenOptions } from '../solving/options.ts';

interface TestsFlags extends GivenFlags {
  output: string;
  count?: number;
}

async function run(problemPath: string, programPaths: string[], flags: TestsFlags): Promise<void> {
  const { outputFolder } = await import('../solving/output-path.ts');
  const { carryOutRun, givenPrograms, vettedProblem } = await import('../solving/single-run.ts');
  const problem = await vettedProblem(problemPath, flags);
  const output = outputFolder(flags.output);
  if (problem.interactor) throw new UsageError('No suite can be certified for an interactive problem.');
  if (flags.model === false && (!problem.inputSpec?.length || flags.reference === undefined))
    throw new UsageError('With --no-model, give --reference FILE and an input spec: an inputSpec, or --spec FILE.');
  const settings = flags.count === undefined ? {} : { targetTests: flags.count };
  await carryOutRun({ goal: 'tests', problem, ...givenPrograms(programPaths, flags), output, settings }, flags);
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
  .option('--count <n>', 'how many tests to generate (default: 50, or 200 with --reference)', positiveInteger)
  .action(run);
withGivenOptions(tests);
