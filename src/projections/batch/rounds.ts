import type { Batch } from './batches.ts';
import { passes, problemResultOf } from './results.ts';

/** A problem's round and letter, from an id such as `1575_A`, `1575/A` or `1575C2`, or from its letter alone and `round`. */
export function placeInRound(id: string, round?: number): { contestId: number; index: string } | undefined {
  const [, contest = round, index] = /^(?:(?:cf|codeforces)[_/ -]?)?(?:(\d+)[_/ -]?)?([a-z]\d?)$/i.exec(id) ?? [];
  if (contest === undefined || index === undefined) return undefined;
  return { contestId: Number(contest), index: index.toUpperCase() };
}

export interface RoundResults {
  contestId: number;
  problems: { index: string; solvedAtSeconds: number | null; wrongAttempts: number }[];
}

/**
 * What `rating` reads. A problem is submitted once, when its run ends or the round does, so an accepted one has no wrong
 * attempt before it. A round with a problem that is still to be scored is absent.
 */
export function roundsOf({ slots, start }: Batch): RoundResults[] {
  const length = (start.settings.perProblem.maxMinutes ?? Infinity) * 60;
  const rounds = new Map<number, RoundResults>();
  const open = new Set<number>();
  for (const slot of slots.values()) {
    const place = placeInRound(slot.id, start.settings.round);
    if (!place) continue;
    const { contestId, index } = place;
    if (!slot.score && !slot.leftOut) open.add(contestId);
    const result = problemResultOf(slot);
    const solvedAtSeconds = passes(result) ? Math.min(length, Math.ceil(result.seconds)) : null;
    if (!rounds.has(contestId)) rounds.set(contestId, { contestId, problems: [] });
    rounds.get(contestId)?.problems.push({ index, solvedAtSeconds, wrongAttempts: 0 });
  }
  return [...rounds.values()].filter(({ contestId }) => !open.has(contestId));
}
