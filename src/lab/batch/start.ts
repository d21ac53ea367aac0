import { randomBytes, randomInt } from 'node:crypto';
import { Learner, type LearnerOptions } from '../../actors/learning/learner.ts';
import { namedNetworks } from '../../actors/learning/named-networks.ts';
import { UsageError } from '../../errors.ts';
import type { DataOf } from '../../events/event.ts';
import type { Home } from '../../events/home.ts';
import { BatchSettings, type RosterEntry } from '../../events/schemas/batch.ts';
import type { Batch, Batches } from '../../projections/batch/batches.ts';
import { problemResultOf } from '../../projections/batch/results.ts';
import { placeInRound } from '../../projections/batch/rounds.ts';
import { noSpend } from '../../projections/run/spend.ts';
import type { Candidate } from './roster.ts';
import { flagTrainedOn, withoutTrained } from './trained-on.ts';

type Started = DataOf<'BatchStarted'>;

export interface BatchRequest extends Pick<Started, 'kind' | 'name' | 'source' | 'badRecords' | 'settings' | 'jobs'> {
  candidates: Candidate[];
  seed?: number;
  /** Train on problems that an earlier training has finished, too. */
  again?: boolean;
}

export function learningOf({ settings, frozen }: Pick<Started, 'settings' | 'frozen'>): LearnerOptions {
  const { policy, reward, trained, networks } = settings;
  return { policy, reward, trained, networks: frozen?.networks ?? networks };
}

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

function vet(roster: RosterEntry[], { settings }: BatchRequest): void {
  const [first] = roster;
  if (first && roster.every(({ leftOut }) => leftOut)) {
    const { reason } = problemResultOf({ ...first, spend: noSpend, repairs: [] });
    throw new UsageError(`No problem of the set can be used. The first is ${first.id}: ${reason}.`);
  }
  const stray = settings.isContest && roster.find(({ id }) => !placeInRound(id));
  if (stray)
    throw new UsageError(`The id "${stray.id}" names no round and letter. A contest needs ids like 1575_A or 1575/A.`);
}

/** Pins the networks, so that what the home learns meanwhile, or before a resumption, changes nothing. */
async function freeze(home: Home, batch: string, { kind, settings }: BatchRequest): Promise<Started['frozen']> {
  const learner = await Learner.open(home, learningOf({ settings }));
  const networks = settings.networks ?? `${kind}-${batch}`;
  if (settings.networks === undefined) await learner.checkpoint(networks);
  const { position } = namedNetworks(learner.networks(), networks);
  await learner.close();
  return { networks, position };
}

export async function startBatch(home: Home, batches: Batches, request: BatchRequest): Promise<string> {
  const { kind, name, source, badRecords, settings, jobs, candidates, seed = randomInt(2 ** 31) } = request;
  let roster = candidates.map(({ entry }) => entry);
  vet(roster, request);
  const batch = randomBytes(4).toString('hex');
  const frozen = kind === 'train' ? undefined : await freeze(home, batch, request);
  const usesNetworks = settings.trained.length > 0 && !settings.loop.singlePass;
  if (frozen && usesNetworks) roster = await flagTrainedOn(home, candidates, frozen.position);
  if (kind === 'train' && !request.again) roster = withoutTrained(batches, roster);
  const data = { batch, kind, name, source, badRecords, settings, frozen, seed, jobs };
  await home.log.append([
    { type: 'BatchStarted', data: { ...data, roster: await home.blobs.put(JSON.stringify(roster)) } },
  ]);
  return batch;
}
