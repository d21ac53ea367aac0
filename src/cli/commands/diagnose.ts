import { type BatchFlags, withBatchOptions } from '../batch/options.ts';
import { command, positiveInteger } from '../command.ts';

export const diagnose = withBatchOptions(
  command(
    'diagnose',
    'measure how well the Oracle and the Hacker judge submissions with known verdicts',
    'diagnose codecontests.parquet --sample 50',
    'diagnose packages/ --submissions 10 --tau 0.75',
  ),
)
  .option('--submissions <n>', 'per problem, the most accepted ones and the most rejected ones', positiveInteger, 3)
  .action(async (paths: string[], flags: BatchFlags) => {
    const { launch } = await import('../batch/launch.ts');
    await launch('diagnose', paths, flags);
  });
