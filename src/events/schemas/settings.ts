import * as z from 'zod';
import { Count } from './common.ts';

const Share = z.number().min(0).max(1);
const Size = z.number().nonnegative();

export const RewardConstants = z.strictObject({
  planSolved: z.number(),
  planWithoutProgram: z.number(),
  /** Added to the pass rate of a plan that did not solve the problem. */
  planPartialOffset: z.number(),
  planBroken: z.number(),
  /** The part of a plan's reward that is for its tags, where the true ones are known. */
  planTagShare: Share,
  /** The Solver earns R_with − baselineWeight · R_without: 1 gives ΔR, and 0 gives R_with. */
  baselineWeight: z.number(),
  suiteCrashed: z.number(),
  suiteFailedSelfCheck: z.number(),
  suiteInvalid: z.number(),
  suitePartialCredit: z.number(),
  judgeAgrees: z.number(),
  judgePartlyAgrees: z.number(),
  judgeContradicts: z.number(),
  hackValidWeight: z.number(),
  hackBreakWeight: z.number(),
  hackSeverityWeight: z.number(),
  hackNothingValid: z.number(),
  hackCompilePenalty: z.number(),
  hackCompilePenaltyCap: z.number(),
  severityWA: z.number(),
  severityRE: z.number(),
  severityTLE: z.number(),
  severityMLE: z.number(),
});
export type RewardConstants = z.infer<typeof RewardConstants>;

export const LearningSettings = z.strictObject({
  /** How many past problems vote. */
  neighbours: Count,
  pool: z.int().positive(),
  slate: z.int().positive(),
  /** T is this times the standard deviation of the pool's scores, and at least `temperatureFloor`. */
  temperature: Size,
  temperatureFloor: z.number().positive(),
  /** The step of REINFORCE for w_qm and w_ms. */
  rate: Size,
  /** The prior variance of a skill's worth, which is about its first step, as a multiple of `rate`. */
  standingStep: Size,
  /** The log-odds of standing that a worth of 1 adds. */
  standingGain: Size,
  /** The log-odds by which an untried skill leads a well-tried one of no worth. */
  standingOptimism: Size,
  /** The upper clip of w_qm. */
  largestNodeWeight: z.number().positive(),

  /** How many items of advice go into a prompt. */
  advice: Count,
  epsilon: Share,
  tagBonus: z.number(),
  alpha: Share,
  /** The bias's step at an item's first reward. It falls as 1/uses until it meets `alpha`. */
  firstStep: Share,
  /** Whether a score predicts the reward's distance from its role's mean, instead of the reward itself. */
  centred: z.boolean(),
  retireBelow: z.number(),
  retireAfter: Count,
  retireOnlyBelowRoleMean: z.boolean(),

  rewards: RewardConstants,
});
export type LearningSettings = z.infer<typeof LearningSettings>;

export const settingsEvents = {
  /** Holds for the choices that follow, and for their rewards. */
  LearningConfigured: LearningSettings,

  /** Names the networks as they stood after event `position`. */
  CheckpointNamed: z.object({ name: z.string(), position: Count }),
};
