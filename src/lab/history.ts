import { namedNetworks } from '../actors/learning/named-networks.ts';
import { UsageError } from '../errors.ts';
import type { Home } from '../events/home.ts';
import type { Role } from '../events/schemas/common.ts';
import { pointsOf, type ProgressPoint } from '../projections/history/progress.ts';
import { type Track, trackKeys } from '../projections/history/tracks.ts';
import type { Branch } from '../projections/networks/graph.ts';
import { type Archive, archiveOf } from './history/archive.ts';
import { type Mover, moversOf } from './why/movers.ts';
import { nodeTrack } from './why/past.ts';

/** One weight. The fields of an edge are those of a `Path`, and an edge without a skill is Q → M. */
export type Weight =
  | { of: 'edge'; q: number; m: number; kind: Branch['kind']; skill?: string }
  | { of: 'standing'; skill: string }
  /** Without a feature, the bias. */
  | { of: 'item'; role: Role; item: string; feature?: string };

export interface WeightHistory {
  /** Each event that changed the weight, oldest first. Growth of the graph has no reward, and a warm start no run. */
  points: { position: number; run: string | null; problemId: string | null; reward: number | null; value: number }[];
  movers: Mover[];
}

function locate(archive: Archive, weight: Weight): { track: Track; column: number } {
  if (weight.of === 'standing') return { track: archive.track(trackKeys.standing(weight.skill)), column: 0 };
  if (weight.of === 'item')
    return { track: archive.track(trackKeys.item(weight.role, weight.item, weight.feature)), column: 0 };
  const { q, m, kind, skill } = weight;
  const { nodes, networks } = archive.history;
  const node = nodes.get(q)?.find((record) => record.id === m && record.kind === kind);
  if (!node) throw new UsageError(`The skill graph has had no edge from ${q} to the ${kind} node ${m}.`);
  const link = node.skills.findIndex((place) => networks.graph.skills[place]!.id === skill);
  if (skill !== undefined && link < 0) throw new UsageError(`The ${kind} node ${m} has no link to "${skill}".`);
  return { track: nodeTrack(archive, node), column: 1 + link };
}

function historyIn(archive: Archive, weight: Weight, until: number): WeightHistory {
  const { track, column } = locate(archive, weight);
  const valueOf = (row: number): number => track.value(row, column);
  const points = Array.from({ length: track.rowAt(until) + 1 }, (_, row) => row)
    .filter((row) => valueOf(row) !== valueOf(row - 1))
    .map((row) => {
      const { run = null, problemId = null } = archive.history.runs[track.run(row) - 1] ?? {};
      const reward = Number.isNaN(track.reward(row)) ? null : track.reward(row);
      return { position: track.position(row), run, problemId, reward, value: valueOf(row) };
    });
  return { points, movers: moversOf(archive.history, [{ track, valueOf }], until) };
}

/** The past of one weight, and the runs that moved it most, in the home's own networks or a named set. */
export function weightHistory(
  home: Home,
  weight: Weight,
  { networks }: { networks?: string } = {},
): Promise<WeightHistory> {
  return archiveOf(home).ask((live) => {
    if (networks === undefined) return historyIn(live, weight, Infinity);
    const { recipe, position } = namedNetworks(live.history.networks, networks);
    return archiveOf(home, recipe).ask((archive) => historyIn(archive, weight, position));
  });
}

/** For commands that log much: a later `why` then has little left to fold. */
export async function updateArchive(home: Home): Promise<void> {
  await archiveOf(home).catchUp();
}

/** Rewards and pass rates over the runs that were learned from, in at most 64 points. */
export function progress(home: Home): Promise<ProgressPoint[]> {
  return archiveOf(home).ask(({ history }) => pointsOf(history.progress));
}
