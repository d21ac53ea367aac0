import { Option } from 'commander';
import { counted } from '../../counted.ts';
import type { Problem } from '../../problems/problem.ts';
import { BadRecords } from '../bad-records.ts';
import { type BatchFlags, labelOtherThan, withBatchOptions } from '../batch/options.ts';
import { command, homePath, positiveInteger } from '../command.ts';
import { rewardOption } from '../learning-options.ts';
import { openDisplay } from '../live-display.ts';
import { report } from '../output.ts';
import { setFrom } from '../problem-options.ts';

async function study(paths: string[], flags: BatchFlags): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const { warmStart } = await import('../../lab/warm-start.ts');
  const { Learner } = await import('../../actors/learning/learner.ts');
  const { policy, limit, checkpoint, skipBad } = flags;
  const [home, bad] = [new Home(homePath(flags)), new BadRecords(skipBad)];
  let good = 0;
  async function* problems(): AsyncIterable<Problem> {
    try {
      for await (const problem of setFrom(paths, flags, skipBad ? bad.add : undefined)) {
        good++;
        yield problem;
      }
    } finally {
      bad.check(good);
    }
  }
  const { close } = await openDisplay(flags, 250, () => `${counted(good, 'problem')} read`);
  const counts = await warmStart(home, problems(), { policy, limit }).finally(close);
  if (checkpoint !== undefined) await (await Learner.open(home, { policy })).checkpoint(checkpoint);
  report(flags, { ...counts, badRecords: bad.count }, () =>
    [
      `Problems added to the skill graph: ${counts.problems} (with a contrast: ${counts.contrasts}).`,
      ...(counts.known > 0 ? [`Known already: ${counts.known}.`] : []),
      ...(counts.unusable > 0 ? [`Without a tag, editorial or accepted submission: ${counts.unusable}.`] : []),
      ...(bad.count > 0 ? [`Bad records skipped: ${bad.count}.`] : []),
    ].join('\n'),
  );
}

const ofRuns = ['jobs', 'name', 'sample', 'output', 'again', 'reward', 'checkpointEvery', 'networks'];

export const train = withBatchOptions(
  command(
    'train',
    'learn from a set of problems, by solving them or by a warm start',
    'train corpus.jsonl.gz --warm-start',
    'train corpus.jsonl.gz --jobs 8 --max-tokens 50000000 --checkpoint mine --checkpoint-every 500',
  ),
)
  .optionsGroup('Learning:')
  .addOption(
    new Option(
      '--warm-start',
      'build the skill graph from tags, editorials and submissions, with no model call',
    ).conflicts(ofRuns),
  )
  .option('--checkpoint <name>', 'name the networks at the end, for --networks', labelOtherThan('untrained'))
  .option('--checkpoint-every <n>', 'and name them NAME-COUNT after every n problems', positiveInteger)
  .addOption(rewardOption())
  .option('--again', 'also take the problems that this home has been trained on')
  .optionsGroup('Options:')
  .action(async (paths: string[], flags: BatchFlags & { warmStart?: boolean }) => {
    if (flags.warmStart) return study(paths, flags);
    const { launch } = await import('../batch/launch.ts');
    await launch('train', paths, flags);
  });
