import type { DataOf, Entry } from '../../events/event.ts';
import type { PassCount, RouteFacts } from '../../events/schemas/outcomes.ts';
import type { RewardConstants } from '../../events/schemas/settings.ts';
import type { Verdict } from '../../problems/problem.ts';
import { jaccard } from '../../similarity/nearest.ts';

export const outcomeTypes = [
  'PlanConcluded',
  'PlanPenalised',
  'DraftsCompared',
  'SuiteConcluded',
  'HackRoundSurvived',
  'RouteRewarded',
] as const;

/** An event that earns a reward. For one route's own reward, a round is given with that route alone. */
export type Outcome = Entry<(typeof outcomeTypes)[number]>;

/** Pure. The fold clips its value to [−1, 1], and learns nothing from `undefined`. */
export type Reward = (outcome: Outcome, constants: RewardConstants) => number | undefined;

export function clipped(reward: number | undefined): number | undefined {
  return reward === undefined ? undefined : Math.max(-1, Math.min(1, reward));
}

export function passRate({ passed, total }: PassCount): number {
  return total === 0 ? 0 : passed / total;
}

function planReward(plan: DataOf<'PlanConcluded'>, constants: RewardConstants): number {
  let reward = constants.planWithoutProgram;
  if (plan.solved && !plan.plainDraftWon) reward = constants.planSolved;
  else if (plan.best) reward = passRate(plan.best) + constants.planPartialOffset;
  if (!plan.trueTags?.length) return reward;
  const tagReward = 2 * jaccard(new Set(plan.predictedTags), [...new Set(plan.trueTags)]) - 1;
  return (1 - constants.planTagShare) * reward + constants.planTagShare * tagReward;
}

function suiteReward(suite: DataOf<'SuiteConcluded'>, constants: RewardConstants): number {
  const certified = suite.certified.length;
  if (suite.ending === 'crashed' && certified === 0) return constants.suiteCrashed;
  if (suite.ending === 'failed-self-check') return constants.suiteFailedSelfCheck;
  if (suite.ending === 'invalid-tests' || certified === 0) return constants.suiteInvalid;
  if (certified < suite.target) return (constants.suitePartialCredit * certified) / suite.target;
  const bonus = {
    agrees: constants.judgeAgrees,
    'partly-agrees': constants.judgePartlyAgrees,
    contradicts: constants.judgeContradicts,
  };
  return constants.suitePartialCredit + bonus[suite.independentJudge];
}

function severity(verdict: Verdict, constants: RewardConstants): number {
  if (verdict === 'WA') return constants.severityWA;
  if (verdict === 'TLE') return constants.severityTLE;
  return verdict === 'MLE' ? constants.severityMLE : constants.severityRE;
}

function hackReward(routes: RouteFacts[], constants: RewardConstants): number | undefined {
  let [generated, valid, failedCompiles, breaks, severities] = [0, 0, 0, 0, 0];
  for (const route of routes) {
    generated += route.generated;
    valid += route.valid;
    failedCompiles += route.failedCompiles;
    breaks += route.breaks.length;
    for (const { verdict } of route.breaks) severities += severity(verdict, constants);
  }
  if (routes.length === 0) return undefined;
  const penalty = Math.min(constants.hackCompilePenaltyCap, constants.hackCompilePenalty * failedCompiles);
  if (valid === 0) return constants.hackNothingValid - penalty;
  return (
    (constants.hackValidWeight * valid) / Math.max(valid, generated) +
    (constants.hackBreakWeight * breaks) / valid +
    (constants.hackSeverityWeight * severities) / Math.max(1, breaks) -
    penalty
  );
}

export const standardReward: Reward = ({ type, data }, constants) => {
  switch (type) {
    case 'PlanConcluded':
      return planReward(data, constants);
    case 'PlanPenalised':
      return constants.planBroken;
    case 'DraftsCompared':
      if (data.withSkills.total === 0) return undefined;
      return passRate(data.withSkills) - constants.baselineWeight * passRate(data.plain);
    case 'SuiteConcluded':
      return suiteReward(data, constants);
    case 'HackRoundSurvived':
    case 'RouteRewarded':
      return hackReward(data.routes, constants);
  }
};

/** The outcome as it would have been without a test: the same object if it did not rest on it, or nothing at all. */
export function withoutTest(outcome: Outcome, test: string): Outcome | undefined {
  switch (outcome.type) {
    case 'PlanPenalised':
      return outcome.data.test === test ? undefined : outcome;
    case 'SuiteConcluded': {
      const certified = outcome.data.certified.filter((other) => other !== test);
      if (certified.length === outcome.data.certified.length) return outcome;
      return { ...outcome, data: { ...outcome.data, certified } };
    }
    case 'RouteRewarded': {
      if (!outcome.data.routes.some(({ breaks }) => breaks.some((found) => found.test === test))) return outcome;
      const routes = outcome.data.routes.map((route) => ({
        ...route,
        breaks: route.breaks.filter((found) => found.test !== test),
      }));
      return { ...outcome, data: { ...outcome.data, routes } };
    }
    default:
      return outcome;
  }
}
