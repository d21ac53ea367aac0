import type { Home } from '../../events/home.ts';
import { reportSections } from '../../lab/report/report-sections.ts';
import type { Section } from '../../lab/report/section.ts';
import { titleOf } from '../../lab/report/wording.ts';
import type { Batch } from '../../projections/batch/batches.ts';
import { reportOf } from '../../projections/batch/report.ts';
import { type CommonOptions, exitCodes } from '../command.ts';
import { notice, report } from '../output.ts';
import { unfinishedExitCode, unfinishedLines } from '../unfinished.ts';
import { asText } from './document.ts';
import { exportReport } from './exports.ts';

type Options = CommonOptions & { output?: string[] };

/** Prints a batch's report, and writes the files that were asked for. */
export async function showBatch(options: Options, home: Home, batch: Batch, exitCode?: number): Promise<void> {
  const full = reportOf(batch);
  const { output = full.rounds ? [home.path('batches', batch.id, 'results.json')] : [] } = options;
  for (const path of output) await exportReport(path, full);
  const unfinished = batch.finished ? [] : unfinishedLines(batch.id, batch.stopped, home);
  const ending: Section = { text: [...output.map((path) => `Wrote ${path}`), ...unfinished] };
  report(options, { ...full, output }, () => asText(titleOf(full), [...reportSections(full), ending]), exitCode);
}

/** The same at the end of its work, with the exit code that says how it ended. */
export function presentBatch(options: Options, home: Home, batch: Batch): Promise<void> {
  const { finished, stopped } = batch;
  if (stopped?.cause === 'fault') notice(`solvita: ${stopped.reason}`);
  return showBatch(options, home, batch, finished ? exitCodes.yes : unfinishedExitCode(stopped));
}
