import { Option } from 'commander';
import { command } from '../command.ts';
import type { JudgeCommandOptions } from '../judging.ts';
import { withProblemOptions } from '../problem-options.ts';

export const judge = withProblemOptions(
  command(
    'judge',
    "give programs their verdicts on a problem's samples and tests",
    'judge problem.yaml solution.cpp',
    'judge package/ package/submissions/*/*.cpp --fail-fast --time-limit 3s',
  )
    .argument('<problem>', 'a problem in any format')
    .argument('<program...>', 'programs in C, C++ or Python 3')
    .addOption(
      new Option('--language <name>', 'instead of the one that the extension names').choices([
        'c',
        'cpp17',
        'cpp20',
        'python3',
      ]),
    )
    .option('--fail-fast', 'stop each program at its first failing test'),
).action(async (problem: string, programs: string[], options: JudgeCommandOptions) => {
  const { judgePrograms } = await import('../judging.ts');
  await judgePrograms(problem, programs, options);
});
