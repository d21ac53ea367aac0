import { randomBytes, randomInt } from 'node:crypto';
import { UsageError } from '../../errors.ts';
import type { DataOf } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { BatchSettings } from '../../events/schemas/batch.ts';
import type { Batch, Batches } from '../../projections/batch/batches.ts';
import { reasonsToLeaveOut } from '../../projections/batch/results.ts';
import { placeInRound } from '../../projections/batch/rounds.ts';
import { freeze } from './frozen.ts';
import type { Candidate } from './roster.ts';
import { flagTrainedOn, withoutTrained } from './trained-on.ts';

type Started = DataOf<'BatchStarted'>;

export interface BatchRequest extends Pick<
  Started,
  'batch' | 'kind' | 'name' | 'source' | 'badRecords' | 'settings' | 'jobs'
> {
  candidates: Candidate[];
  seed?: number;
  /** Train on problems that an earlier training has finished, too. */
  again?: boolean;
}

export const newBatchId = (): string => randomBytes(4).toString('hex');

function isSame({ start, slots }: Batch, { kind, name, seed, settings, candidates }: BatchRequest): boolean {
  const textOf = (value: BatchSettings): string => JSON.stringify(BatchSettings.parse(value));
  return (
    start.kind === kind &&
    start.name === name &&
    start.seed === (seed ?? start.seed) &&
    textOf(start.settings) === textOf(settings) &&
    slots.size === candidates.length &&
    candidates.every(({ entry }) => slots.get(entry.id)?.digest === entry.digest)
  );
}

/** The batch that the same request began before: one that is unfinished, or any that has its name. */
export function earlierBatch({ byId }: Batches, request: BatchRequest): Batch | undefined {
  const { name } = request;
  const all = [...byId.values()];
  const same = all.findLast((batch) => (!batch.finished || name !== undefined) && isSame(batch, request));
  if (!same && name !== undefined && all.some(({ start }) => start.name === name))
    throw new UsageError(`The name "${name}" belongs to a batch with other problems or settings. Choose another.`);
  return same;
}

export function vetRequest({ candidates, settings }: BatchRequest): void {
  const roster = candidates.map(({ entry }) => entry);
  const [first] = roster;
  if (first?.leftOut && roster.every(({ leftOut }) => leftOut))
    throw new UsageError(
      `No problem of the set can be used. The first is ${first.id}: ${reasonsToLeaveOut[first.leftOut]}.`,
    );
  const stray = settings.isContest && roster.find(({ id }) => !placeInRound(id, settings.round));
  if (stray) {
    throw new UsageError(
      `The id "${stray.id}" names no round and letter. A contest needs ids like 1575_A, or letters and --round 1575.`,
    );
  }
}

export async function startBatch(home: Home, batches: Batches, request: BatchRequest): Promise<void> {
  const { candidates, again, seed = randomInt(2 ** 31), ...start } = request;
  const frozen = await freeze(home, request);
  let roster = candidates.map(({ entry }) => entry);
  if (frozen && start.settings.trained.length > 0) roster = await flagTrainedOn(home, candidates, frozen.position);
  if (start.kind === 'train' && !again) roster = withoutTrained(batches, roster);
  const data = { ...start, frozen, seed, roster: await home.blobs.put(JSON.stringify(roster)) };
  await home.log.append([{ type: 'BatchStarted', data }]);
}
