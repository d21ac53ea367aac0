import { blobRefOf } from '../../events/blobs.ts';
import type { Logged } from '../../events/event.ts';
import type { RewardConstants } from '../../events/schemas/settings.ts';
import { clipped, type Outcome, type Reward } from '../networks/rewards.ts';

/** A reward's answers. `null` is no reward at all. */
export type RewardTable = Record<string, number | null>;

/** One event is asked about in several forms: whole, route by route, and without a retracted test. */
function keyOf(outcome: Outcome, constants: RewardConstants): string {
  return `${(outcome as Logged).seq} ${blobRefOf(JSON.stringify([outcome.data, constants])).slice(-8)}`;
}

/** Answers from the table. With a reward, it fills the table first: once for each question, in case it is not pure. */
export function tabulated(table: RewardTable, reward?: Reward): Reward {
  return (outcome, constants) => {
    const key = keyOf(outcome, constants);
    if (reward && !(key in table)) table[key] = clipped(reward(outcome, constants)) ?? null;
    return table[key] ?? undefined;
  };
}
