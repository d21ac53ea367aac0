import { extname, resolve } from 'node:path';
import { messageOf, UsageError } from '../../errors.ts';
import { blobRefOf, writeAtomically } from '../../events/blobs.ts';
import type { Home } from '../../events/home.ts';
import { type SweepLook, sweepPlot, type Swept } from '../../lab/replay/sweep-plot.ts';
import { sweptSetting, type VariationFlags } from '../variation-options.ts';

/** To be asked before the work, so that a slip costs no time and overwrites nothing of another kind. */
export function checkPlotPath(path: string | undefined): void {
  if (path !== undefined && extname(path).toLowerCase() !== '.svg')
    throw new UsageError(`--plot writes SVG, so "${path}" should end in .svg.`);
}

/** Plots a sweep, and gives the path. A single result is plotted only if the user asks. */
export async function savePlot<Result extends Swept>(
  home: Home,
  flags: VariationFlags,
  results: Result[],
  look: SweepLook<Result>,
): Promise<string | undefined> {
  if (results.length === 1 && flags.plot === undefined) return undefined;
  const svg = sweepPlot(results, sweptSetting(flags), look);
  const path = resolve(flags.plot ?? home.path('plots', `${blobRefOf(svg).slice(-10)}.svg`));
  await writeAtomically(path, svg).catch((error: unknown) => {
    throw new UsageError(`Cannot write the plot to ${path}: ${messageOf(error)}`);
  });
  return path;
}
