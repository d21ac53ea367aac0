import type { LearningSettings, RewardConstants } from '../../events/schemas/settings.ts';

const rewards: RewardConstants = {
  planSolved: 1,
  planWithoutProgram: -1,
  planPartialOffset: -0.5,
  planBroken: -0.5,
  planTagShare: 0.25,
  baselineWeight: 1,
  suiteCrashed: -1,
  suiteFailedSelfCheck: -0.7,
  suiteInvalid: -0.6,
  suitePartialCredit: 0.9,
  judgeAgrees: 1,
  judgePartlyAgrees: -0.2,
  judgeContradicts: -0.5,
  hackValidWeight: 0.2,
  hackBreakWeight: 0.6,
  hackSeverityWeight: 0.2,
  hackNothingValid: -0.6,
  hackCompilePenalty: 0.1,
  hackCompilePenaltyCap: 0.3,
  severityWA: 0.4,
  severityRE: 0.6,
  severityTLE: 0.8,
  severityMLE: 1,
};

const paper: LearningSettings = {
  neighbours: 4,
  pool: 20,
  slate: 5,
  temperature: 0,
  temperatureFloor: 1,
  rate: 0.05,
  standingStep: 0,
  standingGain: 0,
  standingOptimism: 0,
  largestNodeWeight: 1,
  advice: 3,
  epsilon: 0.1,
  tagBonus: 0.05,
  alpha: 0.01,
  firstStep: 0,
  centred: false,
  retireBelow: -0.3,
  retireAfter: 20,
  retireOnlyBelowRoleMean: false,
  rewards,
};

export const policies = {
  default: {
    ...paper,
    neighbours: 32,
    temperature: 0.5,
    temperatureFloor: 0.01,
    standingStep: 1.5,
    standingGain: 20,
    standingOptimism: 2,
    largestNodeWeight: 8,
    firstStep: 0.2,
    centred: true,
    retireOnlyBelowRoleMean: true,
  },
  paper,
} satisfies Record<string, LearningSettings>;

export type PolicyName = keyof typeof policies;

export type SettingsChanges = Partial<Omit<LearningSettings, 'rewards'>> & { rewards?: Partial<RewardConstants> };

export function changeSettings(settings: LearningSettings, changes: SettingsChanges = {}): LearningSettings {
  return { ...settings, ...changes, rewards: { ...settings.rewards, ...changes.rewards } };
}
