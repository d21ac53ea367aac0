import type { Logged } from '../../events/event.ts';
import type { Role } from '../../events/schemas/common.ts';
import type { Networks } from './networks.ts';
import { policies } from './policies.ts';
import { clipped, type Outcome, type Reward, standardReward } from './rewards.ts';

export const roleOfOutcome: Record<Outcome['type'], Role> = {
  PlanConcluded: 'planner',
  PlanPenalised: 'planner',
  DraftsCompared: 'solver',
  SuiteConcluded: 'oracle',
  HackRoundSurvived: 'hacker',
  RouteRewarded: 'hacker',
};

export interface Earning {
  outcome: Outcome;
  /** The choices that the outcome answers. A routing is among them even if the model picked no skill. */
  choices: string[];
  reward: number;
}

export function endsRun(event: Logged): event is Logged<'RunFinished' | 'RunSimulated'> {
  return event.type === 'RunFinished' || event.type === 'RunSimulated';
}

/** A run's rewards after its retractions. To be asked before the fold sees the run's last event. */
export function earningsOf(networks: Networks, run: string, reward: Reward = standardReward): Earning[] {
  const ledger = networks.runs.get(run);
  if (!ledger) return [];
  return ledger.outcomes.flatMap((outcome) => {
    const { data } = outcome;
    const choices = [
      ...data.choices,
      ...('order' in data ? [data.order] : []),
      ...('routing' in data ? [data.routing] : []),
    ];
    const { rewards } = ledger.choices.get(choices[0] ?? '')?.settings ?? networks.settings ?? policies.default;
    const value = clipped(reward(outcome, rewards));
    return value === undefined ? [] : [{ outcome, choices, reward: value }];
  });
}
