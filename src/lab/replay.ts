import { UsageError } from '../errors.ts';
import type { Home } from '../events/home.ts';
import { pointsOf, type ProgressPoint } from '../projections/history/progress.ts';
import type { SettingsChanges } from '../projections/networks/policies.ts';
import { type Difference, differenceOf, type Side, sideOf } from '../projections/refold/difference.ts';
import { Lane, type Rerouting } from '../projections/refold/lane.ts';
import { Refolding, wantedBy } from '../projections/refold/refolding.ts';
import type { RewardTable } from '../projections/refold/reward-table.ts';
import { departs, labelOf, type Variation } from '../projections/refold/variation.ts';
import { checkName, nameRefold } from './replay/name-refold.ts';
import { liveNetworks, positionOf, readUntil } from './replay/position.ts';

export interface ReplayOptions {
  /** Default: one that departs from history in nothing. All are folded in one reading of the log. */
  variations?: Variation[];
  /** The last event to fold: a position, or the name of a checkpoint. */
  until?: number | string;
  /** Keeps the result of a single variation as a named set. Nothing else writes to the log. */
  as?: string;
  /** How many links and routings to list (default: 10). */
  top?: number;
}

export interface Refold extends Difference {
  label: string;
  changes: SettingsChanges;
  digest: string;
  routings: Rerouting;
  /** Of the four bandits: the root mean square of reward minus prediction. Lower is better, under one reward. */
  predictionError: number | null;
  /** Under this variation's reward. */
  progress: ProgressPoint[];
}

export interface Replay {
  /** A refold keeps the logged choices and reweights their gradients: it says what they teach, not how a policy fares. */
  operation: 'rebuild' | 'refold';
  events: number;
  /** That of the first result. */
  digest: string;
  /** What `before` means in the results: the home's own networks after the event `position`. */
  comparedWith: { position: number; digest: string };
  results: Refold[];
  simulatedRuns: number;
  savedAs: string | null;
  notes: string[];
}

function resultOf(lane: Lane, before: Side, top: number): Refold {
  const { networks, variation, changes } = lane.refolding;
  const after = sideOf(networks);
  return {
    label: labelOf(variation),
    changes,
    digest: after.summary.digest,
    ...differenceOf(before, after, top),
    routings: lane.rerouting,
    predictionError: lane.predictionError,
    progress: pointsOf(lane.progress),
  };
}

/** Folds the log again, as it was or under variations, and says what moved. It calls no model. */
export async function replay(
  home: Home,
  { variations = [{}], until, as, top = 10 }: ReplayOptions = {},
): Promise<Replay> {
  if (variations.length === 0) throw new UsageError('The list of variations is empty.');
  if (as !== undefined) checkName(as);
  if (as !== undefined && variations.length > 1)
    throw new UsageError('A name can be given to one result, not to a sweep.');
  const table: RewardTable | undefined = as !== undefined && variations[0]!.reward ? {} : undefined;
  const lanes = variations.map((variation) => new Lane(variation, top, table));
  const isRefold = variations.some((variation) => departs(variation));

  const { live, end } = await liveNetworks(home);
  if (as !== undefined && end === 0) throw new UsageError(`There is no history in ${home.folder} to name.`);
  const position = positionOf(until, live, end);
  // A refold of part of the log is compared with that part as it was. A rebuild of it is compared with the present.
  const asItWas = isRefold && position < end ? new Refolding() : undefined;
  let fewestNeighbours = Infinity;
  readUntil(home, position, wantedBy(variations), (event) => {
    if (event.type === 'LearningConfigured') fewestNeighbours = Math.min(fewestNeighbours, event.data.neighbours);
    asItWas?.learn(event);
    for (const lane of lanes) lane.learn(event);
  });

  const before = sideOf(asItWas?.networks ?? live);
  const results = lanes.map((lane) => resultOf(lane, before, top));
  const [{ changes, digest }] = results as [Refold];
  if (as !== undefined) {
    const { source } = variations[0]!;
    const blobs = {
      rewards: table && (await home.blobs.put(JSON.stringify(table))),
      source: source ? await home.blobs.put(source) : undefined,
    };
    await nameRefold(home, { name: as, position, changes, ...blobs, digest });
  }
  const wantsMore = results.some((result) => (result.changes.neighbours ?? 0) > fewestNeighbours);
  return {
    operation: isRefold ? 'refold' : 'rebuild',
    events: position,
    digest,
    comparedWith: { position: asItWas ? position : end, digest: before.summary.digest },
    results,
    simulatedRuns: lanes[0]!.refolding.networks.simulatedRuns,
    savedAs: as ?? null,
    notes: wantsMore
      ? [`Some routings logged only ${fewestNeighbours} neighbours, and a refold cannot add to them.`]
      : [],
  };
}
