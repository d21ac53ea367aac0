import { UsageError } from '../errors.ts';
import { project } from '../events/follower.ts';
import type { Home } from '../events/home.ts';
import { indexOfRuns, type RunEntry } from '../projections/run/index-of-runs.ts';
import { byStartOfId } from '../start-of-id.ts';

/** A run by its id, by the start of its id, or as `last`. */
export async function findRun(home: Home, name: string): Promise<RunEntry> {
  const runs = [...(await project(home, indexOfRuns)).values()];
  const found = name === 'last' ? runs.at(-1) : byStartOfId(runs, ({ run }) => run, name, 'runs');
  if (!found) throw new UsageError(`There is no run "${name}" in ${home.folder}. "solvita runs" lists them.`);
  return found;
}
