import type { Role } from '../../events/schemas/common.ts';
import { passRate } from '../networks/rewards.ts';
import { type Earning, roleOfOutcome } from '../networks/earnings.ts';

type Measure = Role | 'solved' | 'withSkills' | 'plain';

interface Bin {
  runs: number;
  position: number;
  sums: Partial<Record<Measure, { sum: number; count: number }>>;
}

/** Means over stretches of runs. The stretches double as the history grows, so that there are never many. */
export interface Progress {
  runsPerBin: number;
  bins: Bin[];
}

/** Means over the runs since the point before. A mean of nothing is null. */
export interface ProgressPoint {
  /** Runs that had taught something by the event `position`. */
  runs: number;
  position: number;
  rewards: Record<Role, number | null>;
  /** The share of plans that solved their problem. */
  solved: number | null;
  /** Of first drafts. */
  passRate: { withSkills: number | null; plain: number | null };
}

const mostBins = 64;

export function noProgress(): Progress {
  return { runsPerBin: 1, bins: [] };
}

function add({ sums }: Bin, measure: Measure, sum: number, count = 1): void {
  const total = (sums[measure] ??= { sum: 0, count: 0 });
  total.sum += sum;
  total.count += count;
}

function mergePairs(progress: Progress): void {
  progress.runsPerBin *= 2;
  progress.bins = progress.bins.flatMap((bin, at, bins) => {
    if (at % 2 === 0) return [];
    const earlier = bins[at - 1]!;
    for (const [measure, { sum, count }] of Object.entries(earlier.sums)) add(bin, measure as Measure, sum, count);
    return [{ ...bin, runs: bin.runs + earlier.runs }];
  });
}

export function addRun(progress: Progress, earnings: Earning[], position: number): void {
  if (earnings.length === 0) return;
  if ((progress.bins.at(-1)?.runs ?? Infinity) >= progress.runsPerBin) {
    if (progress.bins.length === mostBins) mergePairs(progress);
    progress.bins.push({ runs: 0, position, sums: {} });
  }
  const bin = progress.bins.at(-1)!;
  bin.runs++;
  bin.position = position;
  for (const { outcome, reward } of earnings) {
    add(bin, roleOfOutcome[outcome.type], reward);
    if (outcome.type === 'PlanConcluded') add(bin, 'solved', Number(outcome.data.solved));
    if (outcome.type !== 'DraftsCompared') continue;
    add(bin, 'withSkills', passRate(outcome.data.withSkills));
    add(bin, 'plain', passRate(outcome.data.plain));
  }
}

export function pointsOf({ bins }: Progress): ProgressPoint[] {
  let runs = 0;
  return bins.map(({ sums, position, runs: inBin }) => {
    const mean = (measure: Measure): number | null => (sums[measure] ? sums[measure].sum / sums[measure].count : null);
    return {
      runs: (runs += inBin),
      position,
      rewards: { planner: mean('planner'), solver: mean('solver'), oracle: mean('oracle'), hacker: mean('hacker') },
      solved: mean('solved'),
      passRate: { withSkills: mean('withSkills'), plain: mean('plain') },
    };
  });
}
