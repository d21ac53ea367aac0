import { UsageError } from '../../errors.ts';
import { command, positiveNumber } from '../command.ts';
import { type GivenFlags, withGivenOptions } from '../solving/options.ts';

async function run(problemPath: string, programPath: string, flags: GivenFlags & { seconds: number }): Promise<void> {
  const { carryOutRun, givenPrograms, vettedProblem } = await import('../solving/single-run.ts');
  const problem = await vettedProblem(problemPath, flags);
  if (problem.interactor) throw new UsageError('An interactive problem cannot be hacked.');
  if (flags.model === false && !problem.inputSpec?.length)
    throw new UsageError('With --no-model the problem needs an input spec: give it an inputSpec, or pass --spec FILE.');
  const settings = { attackSeconds: flags.seconds, exhaustAttackTime: true };
  await carryOutRun({ goal: 'hack', problem, ...givenPrograms([programPath], flags), settings }, flags);
}

export const hack = command(
  'hack',
  'find the smallest input that breaks a program',
  'hack problem.md solution.cpp',
  'hack problem.yaml solution.cpp --reference brute.cpp --no-model',
)
  .argument('<problem>', 'a statement, or a problem in any known format; - is stdin')
  .argument('<program>', 'in C++, C or Python 3')
  .option('--seconds <n>', 'how long the attacks that need no model go on', positiveNumber, 10)
  .action(run);
withGivenOptions(hack);
