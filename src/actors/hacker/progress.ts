import type { Weapon } from './arsenal.ts';

/** What one weapon has had, and what came of it. */
export interface Progress {
  weapon: Weapon;
  /** Inputs asked for, and their weight. */
  count: number;
  fired: number;
  /** How many of them the validator refused. */
  refused: number;
  /** How many are under way. */
  lanes: number;
  ms: number;
  /** The largest share of a limit that the program has used on one of them. */
  strain: number;
  isSpent: boolean;
}

export function unfired(weapon: Weapon): Progress {
  return { weapon, count: 0, fired: 0, refused: 0, lanes: 0, ms: 0, strain: 0, isSpent: false };
}

/**
 * The weapon with the least goes next. One that has come near a limit gets up to ten times its share of the time, and
 * one whose inputs are refused down to a fifth.
 */
export function claimOf({ weapon: { share = 1 }, count, refused, ms, strain }: Progress): number {
  const validRate = Math.max(0.2, 1 - refused / (count + 1));
  return ms / (share * validRate * (1 + 9 * strain ** 2));
}
