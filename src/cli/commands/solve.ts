import { command } from '../command.ts';
import { problemFrom, type ProblemOptions, withProblemOptions } from '../problem-options.ts';
import {
  type LoopFlags,
  loopSettingsOf,
  type TeamFlags,
  withLoopOptions,
  withTeamOptions,
} from '../solving/options.ts';

async function run(path: string, options: TeamFlags & LoopFlags & ProblemOptions & { output?: string }): Promise<void> {
  const { outputFile } = await import('../solving/output-path.ts');
  const { vetProblem, withSession } = await import('../solving/session.ts');
  const { present } = await import('../solving/presentation.ts');
  const problem = await problemFrom(path, options);
  const output = options.output === undefined ? undefined : outputFile(options.output, path);
  vetProblem(problem);
  await withSession(options, {}, async ({ team, watch }) => {
    const request = { problem, output, seed: options.seed, settings: loopSettingsOf(options) };
    await present(options, team.home, await watch((driving) => team.run(request, driving)), output);
  });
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
