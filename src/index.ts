// The library. docs/library.md describes it.

export { Fault, UsageError } from './errors.ts';
export { Home } from './events/home.ts';
export type { LearningSettings, RewardConstants } from './events/schemas/settings.ts';
export { estimate, type EstimateOptions, type Estimation, type PolicyEstimate } from './lab/estimate.ts';
export { progress, type Weight, weightHistory, type WeightHistory } from './lab/history.ts';
export { type Refold, replay, type Replay, type ReplayOptions } from './lab/replay.ts';
export { type Grid, readReward, variationsOf } from './lab/replay/variations.ts';
export { type Solution, solve, type SolveOptions, type Statement } from './lab/solve.ts';
export { sql, type SqlOptions } from './lab/sql.ts';
export type { SqlResult } from './lab/sql/query.ts';
export { type Explanation, why, type WhyOptions } from './lab/why.ts';
export type { Completion, CompletionRequest, Model } from './model/model.ts';
export type { ProgressPoint } from './projections/history/progress.ts';
export type { Outcome } from './projections/networks/rewards.ts';
export type { RewardContext, RewardFunction } from './projections/refold/custom-reward.ts';
export type { Variation } from './projections/refold/variation.ts';
