import { UsageError } from '../../errors.ts';
import { project } from '../../events/follower.ts';
import type { Home } from '../../events/home.ts';
import { type Batch, type Batches, batchesProjection } from '../../projections/batch/batches.ts';
import { indexOfRuns } from '../../projections/run/index-of-runs.ts';
import { byStartOfId } from '../../start-of-id.ts';

/** A batch by its name, by the start of its id, or as `last`. */
export function matchBatch({ byId }: Batches, name: string): Batch | undefined {
  const all = [...byId.values()];
  const named = name === 'last' ? all.at(-1) : all.find(({ start }) => start.name === name);
  return named ?? byStartOfId(all, ({ id }) => id, name, 'batches');
}

export async function findBatch(home: Home, name: string): Promise<Batch> {
  const batch = matchBatch(await project(home, batchesProjection), name);
  if (!batch) throw new UsageError(`There is no batch "${name}" in ${home.folder}. "solvita report" lists them.`);
  return batch;
}

/**
 * The batch that `resume` means by a name, if it means one. An unfinished run of a batch goes on with its batch, which
 * knows its hidden tests, and `last` is a batch unless a run of its own has started since.
 */
export async function batchToResume(home: Home, name: string): Promise<Batch | undefined> {
  const [batches, runs] = [await project(home, batchesProjection), [...(await project(home, indexOfRuns)).values()]];
  if (name === 'last') {
    const [batch, run] = [matchBatch(batches, name), runs.at(-1)];
    return run && batch && run.startedAt >= batch.startedAt ? batches.byRun.get(run.run)?.batch : batch;
  }
  const named = [...batches.byId.values()].find(({ id, start }) => start.name === name || id === name);
  const [run, rival] = runs.filter((entry) => name !== '' && entry.run.startsWith(name));
  if (named || !run) return named ?? matchBatch(batches, name);
  const isOpen = run.status === 'stopped' || run.status === 'unfinished';
  return isOpen && !rival ? batches.byRun.get(run.run)?.batch : undefined;
}
