import { UsageError } from '../../errors.ts';
import { command, type CommonOptions, homePath, positiveInteger } from '../command.ts';
import { report } from '../output.ts';
import { setFrom } from '../problem-options.ts';

interface TrainOptions extends CommonOptions {
  warmStart?: boolean;
  limit?: number;
}

async function run(paths: string[], options: TrainOptions): Promise<void> {
  if (!options.warmStart) throw new UsageError('Add --warm-start.');
  const { Home } = await import('../../events/home.ts');
  const { warmStart } = await import('../../lab/warm-start.ts');
  const counts = await warmStart(new Home(homePath(options)), setFrom(paths, {}), { limit: options.limit });
  report(options, counts, () =>
    [
      `Problems added to the skill graph: ${counts.problems} (with a contrast: ${counts.contrasts}).`,
      ...(counts.known > 0 ? [`Known already: ${counts.known}.`] : []),
      ...(counts.unusable > 0 ? [`Without a tag, editorial or accepted submission: ${counts.unusable}.`] : []),
    ].join('\n'),
  );
}

export const train = command('train', 'learn from a set of problems', 'train problems.jsonl.gz --warm-start')
  .argument('<set...>', 'problems or sets; - is stdin')
  .option('--warm-start', 'build the skill graph from tags, editorials and submissions, with no model call')
  .option('--limit <n>', 'take only the first n problems', positiveInteger)
  .action(run);
