import { extname, resolve } from 'node:path';
import { messageOf, UsageError } from '../../errors.ts';
import { blobRefOf, writeAtomically } from '../../events/blobs.ts';
import type { Home } from '../../events/home.ts';

/** To be asked before the work, so that a slip costs no time and overwrites nothing of another kind. */
export function checkPlotPath(path: string | undefined): void {
  if (path !== undefined && extname(path).toLowerCase() !== '.svg')
    throw new UsageError(`--plot writes SVG, so "${path}" should end in .svg.`);
}

export async function savePlot(home: Home, svg: string, wanted: string | undefined): Promise<string> {
  const path = resolve(wanted ?? home.path('plots', `${blobRefOf(svg).slice(-10)}.svg`));
  await writeAtomically(path, svg).catch((error: unknown) => {
    throw new UsageError(`Cannot write the plot to ${path}: ${messageOf(error)}`);
  });
  return path;
}
