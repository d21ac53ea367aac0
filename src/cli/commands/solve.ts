import { command } from '../command.ts';
import { withProblemOptions } from '../problem-options.ts';
import { type LoopFlags, loopSettingsOf, type RunFlags, withLoopOptions, withTeamOptions } from '../solving/options.ts';

async function run(path: string, flags: RunFlags & LoopFlags & { output?: string }): Promise<void> {
  const { outputFile } = await import('../solving/output-path.ts');
  const { carryOutRun, vettedProblem } = await import('../solving/single-run.ts');
  const problem = await vettedProblem(path, flags);
  const output = flags.output === undefined ? undefined : outputFile(flags.output, path);
  await carryOutRun({ problem, output, settings: loopSettingsOf(flags) }, flags);
}

export const solve = command(
  'solve',
  'write a C++17 program for a problem, with evidence',
  'solve problem.md -o solution.cpp',
  'solve problem.json --max-tokens 200000 --json',
)
  .argument('<problem>', 'a statement, or a problem in any known format; - is stdin')
  .option('-o, --output <file>', "where to write the program (default: the run's folder in the home)")
  .action(run);
withLoopOptions(withTeamOptions(withProblemOptions(solve)));
