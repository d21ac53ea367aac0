import { blobRefOf } from '../../events/blobs.ts';
import type { Logged } from '../../events/event.ts';
import { type Outcome, type Reward, standardReward } from '../networks/rewards.ts';

/** A reward's answers, where they differ from the standard ones. `null` is no reward at all. */
export type RewardTable = Record<string, number | null>;

/** One event is asked about in several forms: whole, route by route, and without a retracted test. */
function keyOf(outcome: Outcome): string {
  return `${(outcome as Logged).seq} ${blobRefOf(JSON.stringify(outcome.data)).slice(-12)}`;
}

/** The same reward, which writes its answers into `table`. */
export function tabulating(reward: Reward, table: RewardTable): Reward {
  return (outcome, constants) => {
    const value = reward(outcome, constants);
    if (value !== standardReward(outcome, constants)) table[keyOf(outcome)] = value ?? null;
    return value;
  };
}

export function tabulated(table: RewardTable): Reward {
  return (outcome, constants) => {
    const value = table[keyOf(outcome)];
    return value === undefined ? standardReward(outcome, constants) : (value ?? undefined);
  };
}
