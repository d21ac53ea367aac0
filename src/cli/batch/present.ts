import type { Home } from '../../events/home.ts';
import { reportSections } from '../../lab/report/report-sections.ts';
import type { Section } from '../../lab/report/section.ts';
import { titleOf } from '../../lab/report/wording.ts';
import type { Batch } from '../../projections/batch/batches.ts';
import { reportOf } from '../../projections/batch/report.ts';
import { type CommonOptions, exitCodes } from '../command.ts';
import { notice, report } from '../output.ts';
import { asText } from './document.ts';
import { exportReport } from './exports.ts';

type Options = CommonOptions & { output?: string[] };

/** Prints a batch's report, and writes the files that were asked for. */
export async function showBatch(options: Options, home: Home, batch: Batch, exitCode?: number): Promise<void> {
  const full = reportOf(batch);
  const { output = full.rounds ? [home.path('batches', batch.id, 'results.json')] : [] } = options;
  for (const path of output) await exportReport(path, full);
  const unfinished = [
    batch.stopped ? `Stopped. ${batch.stopped.reason}` : 'The batch has not finished.',
    `Nothing that was paid for is lost. To go on: solvita resume ${batch.id} --home ${JSON.stringify(home.folder)}`,
  ];
  const ending: Section = { text: [...output.map((path) => `Wrote ${path}`), ...(batch.finished ? [] : unfinished)] };
  report(options, { ...full, output }, () => asText(titleOf(full), [...reportSections(full), ending]), exitCode);
}

/** The same at the end of its work, with the exit code that says how it ended. */
export function presentBatch(options: Options, home: Home, batch: Batch): Promise<void> {
  const { finished, stopped } = batch;
  if (stopped?.cause === 'fault') notice(`solvita: ${stopped.reason}`);
  const exitCode = finished ? exitCodes.yes : stopped?.cause === 'fault' ? exitCodes.fault : exitCodes.stopped;
  return showBatch(options, home, batch, exitCode);
}
