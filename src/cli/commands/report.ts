import { UsageError } from '../../errors.ts';
import type { Home } from '../../events/home.ts';
import { withExportOption } from '../batch/options.ts';
import { command, type CommonOptions, homePath } from '../command.ts';
import { report as print, table } from '../output.ts';

type ReportOptions = CommonOptions & { output?: string[] };

async function list(home: Home, options: ReportOptions): Promise<void> {
  if (options.output) throw new UsageError('Name the batch to save, or "last".');
  const { project } = await import('../../events/follower.ts');
  const { batchesProjection } = await import('../../projections/batch/batches.ts');
  const { summaryOf } = await import('../../projections/batch/summary.ts');
  const { duration, percent, spendText } = await import('../../lab/report/wording.ts');
  const batches = [...(await project(home, batchesProjection)).byId.values()].map(summaryOf);
  print(options, { batches }, () => {
    if (batches.length === 0) return 'No batches yet. Try "solvita eval problems.jsonl".';
    const rows = batches.map((batch) => [
      batch.batch,
      batch.name ?? '',
      batch.startedAt.slice(0, 16).replace('T', ' '),
      batch.kind,
      batch.status,
      `${batch.problems} of ${batch.problems + batch.pending}`,
      percent(batch.passAt1),
      `${spendText(batch)}, ${duration(batch.seconds)}`,
    ]);
    return table([['batch', 'name', 'started (UTC)', 'command', 'status', 'problems', 'pass@1', 'spend'], ...rows]);
  });
}

async function run(name: string | undefined, options: ReportOptions): Promise<void> {
  const { Home } = await import('../../events/home.ts');
  const home = new Home(homePath(options));
  if (name === undefined) return list(home, options);
  const { findBatch } = await import('../../lab/batch/find.ts');
  const { checkExports } = await import('../batch/exports.ts');
  const { showBatch } = await import('../batch/present.ts');
  const batch = await findBatch(home, name);
  checkExports(options, batch.source.paths, batch.start.settings);
  await showBatch(options, home, batch);
}

export const report = withExportOption(
  command(
    'report',
    'list the trainings and evaluations, or give the results of one',
    'report',
    'report last -o results.csv -o results.md',
  ).argument('[batch]', 'its name, the start of its id, or "last"'),
).action(run);
