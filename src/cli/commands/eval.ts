import { Option } from 'commander';
import { type BatchFlags, withBatchOptions } from '../batch/options.ts';
import { command, positiveInteger, positiveNumber } from '../command.ts';
import { roleList } from '../role-list.ts';

const ofTheLoop = ['trained', 'untrained', 'networks', 'repairs', 'patches', 'hackRounds', 'tau'];

export const evaluate = withBatchOptions(
  command(
    'eval',
    'measure pass@1 on hidden tests, with learning frozen',
    'eval codecontests.jsonl.gz --name full -o full.md -o full.csv',
    'eval codecontests.jsonl.gz --name single --single-pass',
    'eval round-2050.jsonl --contest 135 -o results.json',
  ),
)
  .optionsGroup('Ablations (see also the loop, --policy and --networks):')
  .addOption(new Option('--single-pass', 'one call a problem: the plain draft').conflicts(ofTheLoop))
  .addOption(
    new Option('--untrained', 'the whole loop, as if nothing had been learned').conflicts(['trained', 'networks']),
  )
  .option('--trained <roles>', 'only these roles use what was learned, such as solver,oracle', roleList)
  .optionsGroup('Limits on each problem (reaching one scores the best program so far):')
  .option('--problem-tokens <n>', 'start no call for a problem after this many tokens', positiveInteger)
  .option('--problem-minutes <n>', 'end a run after this much time', positiveNumber)
  .addOption(
    new Option('--contest <minutes>', "solve each round's problems together against the clock, and record the times")
      .argParser(positiveNumber)
      .conflicts(['problemMinutes', 'jobs', 'sample']),
  )
  .option(
    '--round <id>',
    "the round's number on Codeforces, for problems named by their letters alone",
    positiveInteger,
  )
  .optionsGroup('Options:')
  .action(async (paths: string[], flags: BatchFlags) => {
    const { launch } = await import('../batch/launch.ts');
    await launch('eval', paths, flags);
  });
