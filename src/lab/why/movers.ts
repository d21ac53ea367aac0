import type { History } from '../../projections/history/history.ts';
import type { Track } from '../../projections/history/tracks.ts';
import { largest } from '../../similarity/nearest.ts';

/** A past run, and how far its rewards moved a score or a weight. */
export interface Mover {
  run: string;
  problemId: string;
  reward: number;
  change: number;
}

/** A track, and the part of a score that each of its rows stands for. */
export interface Term {
  track: Track;
  valueOf: (row: number) => number;
}

const shownMovers = 5;

/** The runs whose rewards moved a sum of terms most, up to an event. Growth is no reward, and does not count. */
export function moversOf({ runs }: History, terms: Term[], position: number): Mover[] {
  const changes = new Float64Array(runs.length + 1);
  for (const { track, valueOf } of terms) {
    for (let row = track.rowAt(position); row >= 0; row--) {
      if (!Number.isNaN(track.reward(row))) changes[track.run(row)]! += valueOf(row) - valueOf(row - 1);
    }
  }
  const sizes = changes.map((change) => Math.abs(change) || -Infinity);
  return largest(sizes, shownMovers).map((number) => {
    const { run, problemId, before, last } = runs[number - 1]!;
    const rewardIn = ({ track }: Term): number | undefined => {
      let reward: number | undefined;
      for (let row = track.rowAt(Math.min(last, position)); row >= 0 && track.position(row) > before.seq; row--) {
        if (track.run(row) === number && !Number.isNaN(track.reward(row))) reward = (reward ?? 0) + track.reward(row);
      }
      return reward;
    };
    const reward = rewardIn(terms.find((term) => rewardIn(term) !== undefined)!)!;
    return { run, problemId, reward, change: changes[number]! };
  });
}
